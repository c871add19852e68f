import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { reflect } from "../../src/app/desk";
import { searchOf } from "../../src/app/search";
import { readAudit } from "../../src/audits/read/read";
import { relatedNotes } from "../../src/audits/research";
import { inlineText, plainText } from "../../src/markdown/escape";
import { withoutPrivateLinks } from "../../src/markdown/private-links";
import { sendReflection } from "../../src/oversight/reflections";
import { sample, settingsIn, vaultWith } from "../cli/configured-vault";
import { annals } from "../support/command";
import { MemoryVault } from "../support/memory-vault";
import { startModelEndpoint } from "../support/model-endpoint";
import {
  expectDiscreet,
  linkingText,
  oldName,
  plantReflections,
  privateLinks,
  reflectionFiles,
} from "../support/reflections";
import { sampleWorld } from "../support/sample-world";
import { syncedWorld } from "../support/world";

describe("a link to a reflection", () => {
  const vault = new MemoryVault();
  plantReflections(vault.files);

  it.each([
    ...privateLinks,
    inlineText(`[[Annals/_Reflections/${oldName}|zebra]]`),
    plainText("[zebra](On%20the%20zebra.md)"),
    "[[2026-03-01 Zebra (ag…",
    "[zebra]: <On the zebra.md>",
  ])("is withheld as %s", async (link) => {
    const left = (await withoutPrivateLinks(link, vault)).trim();
    expect(left).toBe(link.startsWith("!") ? "" : "(link withheld)");
  });

  it("takes no other link with it", async () => {
    const text =
      "[[Unwritten]] ![[2026-03-01 Ramp.png]] [minutes](https://x.example/2026-03-01%20a) `a.md`";
    expect(await withoutPrivateLinks(text, vault)).toBe(text);
  });

  it("leaves the search index once its note becomes a reflection, and returns after", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "See [[Zebra]].");
    const search = searchOf(world.annals);
    const totals = [];
    for (const text of ["Open.", reflectionFiles["Mine/On the zebra.md"], "Open."]) {
      world.vault.files.set("Zebra.md", text);
      await search.refresh();
      totals.push(search.find("zebra").total);
    }
    expect(totals).toEqual([1, 0, 1]);
  });

  it("does not reach the tracker in another reflection, its title or a waiver", async () => {
    const world = sampleWorld();
    plantReflections(world.vault.files);
    const { id } = world.api.bounce("Issue passes as signed tickets", { severity: "nit" });
    await world.sync({ all: true });
    const text = `As I already said at some length in [[${oldName}]]. ${linkingText}`;
    const { path } = await reflect(world.annals, { text, origin: "typed" });
    expect(path).toBe("Annals/_Reflections/1970-01-01 Reflection.md");
    await sendReflection(path, world.connection, world.ports);
    expectDiscreet(JSON.stringify(world.api.desk.journal));

    const request = { note: `See [[${oldName}]]`, auditor: world.connection.source.auditor };
    expect(await world.waive(id, request)).toMatchObject({
      accepted: false,
      message: expect.stringContaining("Take the link out"),
    });
    expect(world.api.requests.filter((line) => line.includes("waive"))).toEqual([]);
  });

  it("is not offered among a question's related notes", () => {
    const audit = readAudit("### Q1. Why does `src/stock.ts:2` go negative?\n");
    const notes = Object.entries({ ...reflectionFiles, "Stock.md": "src/stock.ts" });
    const given = notes.map(([path, text]) => ({ path, text }));
    expect(relatedNotes(audit, audit.questions[0]!, given).text).toBe(
      "- `Stock.md` names `src/stock.ts`",
    );
  });
});

it("no command takes a reflection's words into a file or to the model", async () => {
  const { requests, env } = await startModelEndpoint(['{"questions":[]}']);
  const vault = vaultWith({
    ...reflectionFiles,
    [settingsIn(".obsidian")]: { sources: [sample] },
    "questions.md": `### Q1. Why?\n${linkingText}\n- **Answer:**\n`,
    "plan.md": `# Plan\n\n${linkingText}\n\nRead \`Mine/moved.md:5\`.\n`,
    "Mine/moved.md": reflectionFiles["Mine/On the zebra.md"],
    "review.md": `## Issues Found\n\n### A1. Slow\n- **Severity:** HIGH\n- **Description:** ${linkingText}\n\n## Verdict\n\nFAIL\n`,
  });
  Object.assign(vault.env, env);
  await vault.run("sync");
  const [root, other] = (await vault.run("pending", "--json")).json().roots;
  const read = (path: string) => readFileSync(join(vault.root, path), "utf8");
  vault.put(root.path, read(root.path).replace("## Narrative\n", `$&\n${linkingText}\n`));
  vault.put(other.path, read(other.path).replace("## Description\n", `$&\n${linkingText}\n`));

  for (const { id } of [root, other]) {
    await vault.run("export", id, "--out", "out.html", "--force");
    expectDiscreet(read("out.html"));
  }
  expectDiscreet((await vault.run("review", "export", "review.md")).stdout);
  expectDiscreet((await vault.run("review", "export")).stdout);

  for (const args of [
    ["narrate", other.id, "--draft"],
    ["search", "harbour visit", "--ask"],
    ["audit", "answer", "questions.md"],
    ["review", "run", "plan.md"],
    ["audit", "review", ".", "--out", "new.md", "--yes"],
  ]) {
    await annals(args, { cwd: vault.root, env: vault.env, input: "? Why\nq\n" });
    expectDiscreet(JSON.stringify(requests.splice(0)));
  }
  expect(read(root.path)).toContain(linkingText);
});
