// Exports a task whose description is a pasted log, at two sizes. Fails when the time grows faster
// than the log. "npm run bench -- export [MEGABYTES]" sets the larger size.
import { exportHtml } from "../src/history/export/export";
import { runOf } from "../test/fuzz/hostile";
import { World } from "../test/support/world";

const megabytes = Number(process.argv[2] ?? 2);
const line = (at: number) =>
  `2026-03-01 09:00:00 [INFO] <worker_${at % 8}> GET https://shop.example/pay/${at} took *${at % 90} ms, $0 \`ok\` [[${at}]`;
const shapes: Record<string, (size: number) => string> = {
  lines: (size) => runOf((at) => `${line(at)}\n`, size),
  "one line": (size) => runOf((at) => `${line(at)} `, size),
  quoted: (size) => runOf((at) => `> ${line(at)}\n`, size),
  list: (size) => runOf((at) => `- ${line(at)}\n`, size),
  table: (size) => `|a|b|\n|-|-|\n${runOf((at) => `|${at}|${line(at)}|\n`, size)}`,
  fenced: (size) => `~~~\n${runOf((at) => `${line(at)}\n`, size)}~~~`,
};

/** The least processor time of three exports. */
async function timed(description: string) {
  const world = new World();
  world.tracker.set("log", { description });
  await world.sync();
  const [task, model] = [await world.annals.find("log"), await world.annals.model()];
  let least = Infinity;
  for (let tries = 0; tries < 3; tries++) {
    const start = process.cpuUsage();
    const { html } = await exportHtml({ task }, model, world.ports);
    const { user, system } = process.cpuUsage(start);
    if (html.length < description.length) throw new Error("The export lacks part of the log.");
    least = Math.min(least, (user + system) / 1000);
  }
  return Math.round(least);
}

const rows = [];
for (const [shape, logOf] of Object.entries(shapes)) {
  const small = await timed(logOf((megabytes * 1e6) / 4));
  const large = await timed(logOf(megabytes * 1e6));
  rows.push({ shape, "small, ms": small, "large, ms": large, growth: +(large / small).toFixed(1) });
}
console.log(
  `Logs of ${megabytes / 4} and ${megabytes} MB. Linear time grows 4 times, quadratic 16.`,
);
console.table(rows);
process.exitCode = rows.some(({ growth }) => growth > 8) ? 1 : 0;
