import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { annals, scratchFolder } from "../support/command";

it("writes pages only when asked, and exports without replacing a file unasked", async () => {
  const vault = scratchFolder();
  const run = (...args: string[]) => annals([...args, "--vault", vault, "--json"]);
  await run("sync", "--source", "sample");
  expect(existsSync(join(vault, "Task Annals/_Weeks"))).toBe(false);
  const { created } = (await run("sync", "--source", "sample", "--pages")).json().pages.counts;
  expect((await run("pages")).json()).toEqual({ counts: { unchanged: created }, items: [] });

  const out = join(scratchFolder(), "year.html");
  writeFileSync(out, "mine");
  const refused = await run("export", "--period", "2026", "--out", out);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
  expect(readFileSync(out, "utf8")).toBe("mine");
  const forced = await run("export", "--period", "2026", "--out", out, "--force");
  expect(forced.json()).toEqual({ file: out, trees: 4, tasks: 14, problems: [] });
  expect(readFileSync(out, "utf8")).toContain("Board without a signal");
});
