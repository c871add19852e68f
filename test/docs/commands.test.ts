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

const quotedOutputOf = (page: string) =>
  blocksIn(page, "text output").flatMap((block) => block.trimEnd().split("\n"));

/**
 * Follows `cd`, `export` and `annals` lines as a shell would, and gives the lines that they print.
 * Other programs' lines are left out.
 */
async function follow(lines: string[], home: string, addresses: Record<string, string>) {
  const env = { HOME: home, USERPROFILE: home, XDG_STATE_HOME: join(home, "state") };
  let cwd = home;
  const printed: string[] = [];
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
      await expect.poll(() => output.stdout, { timeout: 60_000 }).toMatch(/created|unchanged/);
      child.kill("SIGINT");
    }
    const expected = Number(/exits with (\d)/.exec(comment)?.[1] ?? 0);
    const code = await ended;
    expect(code, `${written}\n${output.stdout}${output.stderr}`).toBe(expected);
    printed.push(...output.stdout.split("\n"));
  }
  return printed;
}

it("runs each page's commands in order, in a home of its own, and sees the output that it quotes", async () => {
  const addresses = await standIns();
  const [fresh, synced] = [readerHome(), readerHome()];
  await follow(["annals install --vault ~/Notes"], fresh, addresses);
  cpSync(join(fresh, "Notes"), join(synced, "Notes"), { recursive: true });
  const firstSync = "annals sync --vault ~/Notes --source beads:~/code/shop --source sample";
  await follow([firstSync, "annals demo --vault ~/demo-vault"], synced, addresses);

  const scripted = pages.filter((page) => linesOf(page).some(isCommand));
  expect(scripted.length).toBeGreaterThan(8);
  await Promise.all(
    scripted.map(async (page) => {
      const lines = linesOf(page);
      const home = readerHome();
      // A page that does not sync is for a reader who has.
      const start = lines.some((line) => line.startsWith("annals sync")) ? fresh : synced;
      cpSync(join(start, "Notes"), join(home, "Notes"), { recursive: true });
      if (!lines.some((line) => line.startsWith("annals demo")))
        cpSync(join(synced, "demo-vault"), join(home, "demo-vault"), { recursive: true });
      const printed = await follow(lines, home, addresses);
      for (const line of quotedOutputOf(page)) expect(printed, page).toContain(line);
    }),
  );
}, 300_000);
