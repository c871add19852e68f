import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

// The costliest JSON within the limits, and some past them, through the built command under a cap.
const heapMegabytes = 2048;
const only = new RegExp(process.env.ONLY ?? "");

const each = (length: number, make: (at: number) => string, between = ",") =>
  Array.from({ length }, (_, at) => make(at)).join(between);
const list = (length: number, item: string) => `[${`${item},`.repeat(length - 1)}${item}]`;
/** A list with a number of its own in place of each `#`. */
const unique = (task: number, length: number, item: string) =>
  `[${each(length, (at) => item.replace("#", String(task * length + at)))}]`;
const dependencies = (task: number) =>
  `"status":"done","dependencies":${unique(task, 999_000, "#")}`;
const names = (length: number, start = "") => each(length, (at) => `"k${start}${at}":0`);
const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);
const tasks = (length: number, more: (at: number) => string) =>
  `{"version":1,"tasks":[${each(length, (at) => `{"id":"t${at}","title":"T","state":"completed",${more(at)}}`)}]}`;
const lines = (length: number, more: string) =>
  each(length, (at) => `{"id":"t${at}","title":"T","status":"closed",${more}}`, "\n");
const sarif = (runs: number, results: string) =>
  `{"version":"2.1.0","runs":${list(runs, `{"tool":{"driver":{"name":"a"}},"results":${results}}`)}}`;

const cases: [what: string, reader: string, make: () => string][] = [
  ["past: 100 million {}", "json", () => list(1e8, "{}")],
  ["past: 100 million [] in short lists", "taskmaster", () => list(1e5, list(1000, "[]"))],
  ["past: 100 million {} on lines", "beads", () => lines(1e5, `"comments":${list(1000, "{}")}`)],
  ["past: 3 million names", "json", () => `{${names(3e6)}}`],
  ["past: 20 million levels", "sarif", () => nested(2e7)],
  ["within: faulty {}", "json", () => tasks(10, () => `"findings":${list(999_000, "{}")}`)],
  ["within: nesting", "json", () => tasks(200, () => `"x":${nested(49_990)}`)],
  ["within: names", "json", () => tasks(200, (at) => names(49_990, `${at}-`))],
  ["within: a million faulty tasks", "json", () => `{"version":1,"tasks":${list(1e6, "{}")}}`],
  ["within: a million tasks", "json", () => tasks(1e6, () => '"type":"bug"')],
  [
    "within: findings",
    "json",
    () =>
      tasks(
        100,
        (task) => `"findings":${unique(task, 24_990, '{"id":#,"severity":"","status":"open"}')}`,
      ),
  ],
  ["within: labels", "json", () => tasks(10, (task) => `"labels":${unique(task, 999_000, '"#"')}`)],
  ["within: comments", "beads", () => lines(10, `"comments":${list(999_000, "{}")}`)],
  ["within: links", "taskmaster", () => tasks(1, dependencies)],
  ["past: links", "taskmaster", () => tasks(10, dependencies)],
  ["within: faulty {}", "sarif", () => sarif(10, list(999_000, "{}"))],
  ["within: results", "sarif", () => sarif(4, list(800_000, '{"message":{}}'))],
  [
    "within: places",
    "sarif",
    () => sarif(10, `[{"message":{},"locations":${list(999_000, "{}")}}]`),
  ],
];

const cwd = mkdtempSync(join(tmpdir(), "annals-json-"));
mkdirSync(join(cwd, "vault"));
writeFileSync(
  join(cwd, "probe.cjs"),
  'process.on("exit", () => require("fs").writeSync(3, JSON.stringify(process.resourceUsage())));',
);
const node = [
  `--max-old-space-size=${heapMegabytes}`,
  "-r",
  "./probe.cjs",
  resolve("dist/annals.cjs"),
];
console.log("input | reader | MB | exit code | processor s | peak MB | last words");
try {
  for (const [what, reader, make] of cases) {
    if (!only.test(`${what} ${reader}`)) continue;
    const text = make();
    writeFileSync(join(cwd, "in"), text);
    const line =
      reader === "sarif"
        ? "review import in --out out.md"
        : `sync --vault vault --source ${reader}:in --dry-run`;
    const { status, signal, output } = spawnSync(process.execPath, [...node, ...line.split(" ")], {
      cwd,
      env: { ...process.env, XDG_STATE_HOME: cwd },
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    const [, stdout, stderr, used] = output;
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(used || "{}");
    const seconds = ((userCPUTime + systemCPUTime) / 1e6).toFixed(1);
    const said = `${stdout}${stderr}`.trim().split("\n").at(-1)?.slice(0, 70);
    const [size, peak] = [text.length / 1e6, maxRSS / 1000].map(Math.round);
    console.log([what, reader, size, status ?? signal, seconds, peak, said].join(" | "));
    if (signal) process.exitCode = 1;
  }
} finally {
  rmSync(cwd, { recursive: true });
}
