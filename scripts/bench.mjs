// Runs bench/<topic>.bench.ts: "npm run bench" for the sync, "npm run bench -- <topic>" for another.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import esbuild from "esbuild";

const topics = readdirSync("bench").flatMap((file) => /^(.*)\.bench\.ts$/.exec(file)?.[1] ?? []);
const [topic = "sync", ...args] = process.argv.slice(2);
if (!topics.includes(topic)) {
  console.error(`There is no benchmark "${topic}". The benchmarks are: ${topics.join(", ")}.`);
  process.exit(2);
}

// Two folders down, as the tests' support files are, since they find the build from there.
const outfile = `test-results/bench/${topic}.mjs`;
await esbuild.build({
  entryPoints: [`bench/${topic}.bench.ts`],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
process.exitCode =
  spawnSync(process.execPath, [outfile, ...args], { stdio: "inherit" }).status ?? 1;
