// Feeds each parser long runs of hostile text at two sizes, and fails on a crash or on time that
// grows faster than the text. "npm run bench -- parsers [NAME] [LENGTH]" picks parsers and a size.
import { createContext, runInContext } from "node:vm";
import { numbered, pieces, runOf, type Piece } from "../test/fuzz/hostile";
import { filled, parsers, placesIn, type Parser } from "../test/fuzz/parsers";

const [only = "", given = "8000"] = process.argv.slice(2);
const length = Number(given);
/** Linear time grows 8 times and quadratic 64 times. Caches and the collector blur both. */
const mostGrowth = 24;
/** Shorter times are mostly noise. */
const leastMs = length / 400;
/** By the clock, so it must allow for a busy machine. */
const patienceMs = Math.max(120_000, length);

const context = createContext({ work: () => {} });

/** Processor time, which other programs disturb less than the clock. */
function timed(parser: Parser, text: string) {
  let spent = Infinity;
  context.work = () => {
    const start = process.cpuUsage();
    try {
      parser.run(text);
    } catch (error) {
      if (!parser.refusal?.(error as Error)) throw error;
    }
    const { user, system } = process.cpuUsage(start);
    spent = (user + system) / 1000;
  };
  // Only a script's time-out can stop a regular expression.
  runInContext("work()", context, { timeout: patienceMs });
  return spent;
}

/** Many small parts can each look at one long part, so a crowded text has a long word in each other place. */
function textOf(parser: Parser, place: number, run: string, isCrowded: boolean) {
  const others = Array(placesIn(parser)).fill(isCrowded ? "x".repeat(run.length / 4) : "");
  return filled(parser, { ...others, [place]: run });
}

function measure(parser: Parser, place: number, piece: Piece, isCrowded: boolean) {
  const texts = [length, length * 8].map((size) =>
    textOf(parser, place, runOf(piece, size), isCrowded),
  );
  let [small, large] = [Infinity, Infinity];
  for (let tries = 0; tries < 3; tries++) {
    large = Math.min(large, timed(parser, texts[1]!));
    if (large < leastMs) return { large, growth: 0 };
    small = Math.min(small, timed(parser, texts[0]!));
    if (large / small <= mostGrowth) break;
  }
  return { large, growth: large / small };
}

const cases = [
  ...pieces.map((piece) => [piece, false] as const),
  ...numbered.map((piece) => [piece, true] as const),
];
const rows = parsers
  .filter(({ name }) => new RegExp(only, "i").test(name))
  .map((parser) => {
    const row = { parser: parser.name, inputs: 0, "slowest, ms": 0, "most growth": 0, faults: 0 };
    for (let place = 0; place < placesIn(parser); place++) {
      for (const [piece, isCrowded] of cases) {
        let fault = "";
        try {
          const { large, growth } = measure(parser, place, piece, isCrowded);
          row["slowest, ms"] = Math.max(row["slowest, ms"], Math.round(large));
          row["most growth"] = Math.max(row["most growth"], Math.round(growth));
          if (growth > mostGrowth)
            fault = `grows ${growth.toFixed()} times, to ${large.toFixed()} ms`;
        } catch (error) {
          fault = String(error);
        }
        row.inputs++;
        if (!fault) continue;
        row.faults++;
        console.log(
          `${parser.name}, place ${place}${isCrowded ? " (crowded)" : ""}, ${JSON.stringify(runOf(piece, 1))}: ${fault}`,
        );
      }
    }
    return row;
  });

console.log(`Runs of ${length} and ${length * 8} characters. Growth counts from ${leastMs} ms up.`);
console.table(rows);
process.exitCode = rows.some(({ faults }) => faults > 0) ? 1 : 0;
