// The linter and the compiler each use one core, so they run beside the tests. What they say is
// held back until the tests end, where it is seen.
import { exec, spawn } from "node:child_process";
import { once } from "node:events";

const checks = ["lint", "types"].map(
  (script) =>
    new Promise((done) =>
      exec(`npm run ${script}`, { maxBuffer: Infinity }, (error, stdout, stderr) =>
        done({ failed: error !== null, said: stdout + stderr }),
      ),
    ),
);
const tests = spawn(["vitest run", ...process.argv.slice(2)].join(" "), {
  shell: true,
  stdio: "inherit",
});
const [code] = await once(tests, "close");
const results = await Promise.all(checks);
for (const { said } of results) process.stdout.write(said);
if (code !== 0 || results.some(({ failed }) => failed)) process.exitCode = 1;
