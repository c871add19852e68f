import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { startAnnals } from "../support/command";
import { argumentsOf } from "../support/command-tree";
import { blocksIn, pages } from "./manual";
import { readerHome, standIns } from "./reader-home";

const linesOf = (page: string) =>
  blocksIn(page, "sh").flatMap((block) => block.replaceAll("\\\n", " ").split("\n"));
const isCommand = (line: string) => line.startsWith("annals ");

/** Follows `cd`, `export` and `annals` lines as a shell would. Other programs' lines are left out. */
async function follow(lines: string[], home: string, addresses: Record<string, string>) {
  const env = { HOME: home, USERPROFILE: home, XDG_STATE_HOME: join(home, "state") };
  let cwd = home;
  for (const written of lines) {
    const [typed, comment = ""] = written.split(" # ");
    if (!/^(?:annals|cd|export) /.test(typed)) continue;
    const line = typed.replace(/https?:\S+/g, (address) => {
      expect(Object.keys(addresses)).toContain(address);
      return addresses[address];
    });
    const args = argumentsOf(line).map((word) => word.replace(/^~/, home));
    if (line.startsWith("cd ")) cwd = args[0];
    if (line.startsWith("export ")) Object.assign(env, Object.fromEntries([args[0].split("=")]));
    if (!isCommand(line)) continue;

    const { child, output, ended } = startAnnals(args, { cwd, env });
    if (args.includes("--watch")) {
      await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain("created");
      child.kill("SIGINT");
    }
    const expected = Number(/exits with (\d)/.exec(comment)?.[1] ?? 0);
    const code = await ended;
    expect(code, `${written}\n${output.stdout}${output.stderr}`).toBe(expected);
  }
}

it("runs each page's commands in order, in a home of its own", async () => {
  const addresses = await standIns();
  const [fresh, synced] = [readerHome(), readerHome()];
  await follow(["annals install --vault ~/Notes"], fresh, addresses);
  cpSync(join(fresh, "Notes"), join(synced, "Notes"), { recursive: true });
  const firstSync = "annals sync --vault ~/Notes --source beads:~/code/shop --source sample";
  await follow([firstSync], synced, addresses);

  const scripts = pages.map(linesOf).filter((lines) => lines.some(isCommand));
  expect(scripts.length).toBeGreaterThan(8);
  await Promise.all(
    scripts.map((lines) => {
      const home = readerHome();
      // A page that does not sync is for a reader who has.
      const start = lines.some((line) => line.startsWith("annals sync")) ? fresh : synced;
      cpSync(join(start, "Notes"), join(home, "Notes"), { recursive: true });
      return follow(lines, home, addresses);
    }),
  );
}, 300_000);
