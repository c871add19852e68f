import { unparse } from "papaparse";
import { describe, expect, it } from "vitest";
import { evidenceFor, reflect, waiveFinding } from "../../src/app/desk";
import { draftsOf } from "../../src/app/drafts";
import { updatePages } from "../../src/app/history";
import { ask } from "../../src/app/search";
import { sweepNow } from "../../src/app/sweep";
import { answerQuestion, keepResearch } from "../../src/audits/answer";
import { importAudit } from "../../src/audits/import/import";
import { keyOf } from "../../src/audits/locate";
import { planAudit } from "../../src/audits/plan/plan";
import { readAudit } from "../../src/audits/read/read";
import { addQuestions, newCatalogue, noteCoverage } from "../../src/audits/review/catalogue";
import { readSarif } from "../../src/reviews/exchange/read-sarif";
import { sarifNote } from "../../src/reviews/exchange/sarif-note";
import { markFalsePositive } from "../../src/reviews/false-positive";
import { runReview } from "../../src/reviews/run/run-review";
import { matchFinding } from "../../src/sync/waive";
import { activeIn, allAwkward, awkwardTasks, awkwardTexts } from "../support/awkward";
import { issue, reviewText } from "../support/reviewed-repository";
import { World } from "../support/world";

const modelSaying = (reply: string, name: string) => ({
  name,
  endpoint: "",
  ask: async () => reply,
});
/** A file, a script or an agent may link to a note, as its writer knows the vault. */
const vaultLinks = /^obsidian \[\[/;

function expectInert(files: ReadonlyMap<string, string>, ours?: RegExp) {
  const active = [...files]
    .filter(([path]) => path.endsWith(".md"))
    .flatMap(([path, text]) =>
      activeIn(text, files.keys(), ours).map((what) => `${path.slice(0, 24)}: ${what}`),
    );
  expect(active).toEqual([]);
}

async function synced(text: string) {
  const world = new World();
  // The tracker forgets dependencies, so the ledger holds ids too.
  world.tracker.forgetsDependencies = true;
  for (const { id, ...task } of awkwardTasks(text)) world.tracker.set(id, task);
  world.tracker.set(`${text}1`, { links: [{ kind: "waits-for", id: `${text}2` }] });
  expect((await world.sync()).counts).toMatchObject({ created: 3, failed: 0 });
  return world;
}

it.each(awkwardTexts.filter((text) => !/FORGED\(1\)$|^--|^\[\]/.test(text)))(
  "sees that %j acts when it is not escaped",
  (text) => expect(activeIn(text)).not.toEqual([]),
);

describe.each([...awkwardTexts, allAwkward].map((text) => [text.slice(0, 30), text]))(
  "%j stays text",
  (_start, text) => {
    it("in task notes, the ledger, a draft and a waiver", async () => {
      const world = await synced(text);
      const { annals, vault } = world;
      await waiveFinding(annals, matchFinding([await annals.find("root")], "f2")!, {
        note: text,
        by: text,
      });
      await draftsOf(annals).draft(await annals.find("root"), modelSaying(text, text), {});
      expect([...vault.files.values()].join()).toMatch(/Waived locally/);
      expect(world.note("root")).toContain("Draft by");
      expect([...vault.files.values()].join()).toContain("annals_source");
      expectInert(vault.files);
      expect(await world.writesOfFreshSync()).toEqual([]);
    });

    it("in a narrative, the one that it replaces, and the notice that it is stale", async () => {
      const world = await synced(text);
      for (const words of [`First ${text}`, text]) {
        const change = { kind: "write", origin: "outside", text: words, by: text } as const;
        await world.annals.narrate(await world.annals.find("root"), change);
      }
      world.tracker.set(`${text}0`, { state: "cancelled" });
      await world.sync();
      expect(world.note("root")).toMatch(/Stale narrative[^]*then replaced/);
      expectInert(world.vault.files, vaultLinks);
    });

    it("in pages, a sweep's report and an answer from the notes", async () => {
      const world = await synced(text);
      const [root] = awkwardTasks(text);
      for (let n = 0; n < 12; n++) world.tracker.set(`more${n}`, { ...root, id: `more${n}` });
      await world.sync();
      const { annals, vault } = world;
      await updatePages(annals);
      const { sources } = await sweepNow(annals);
      expect(sources[0]?.observations.length).toBeGreaterThan(1);
      expect([...vault.files.keys()].join()).toMatch(/_People.*_Weeks/);
      const answer = await ask(annals, "root", modelSaying(`${text}[1]`, text));
      expectInert(new Map([...vault.files, ["answer.md", answer!.markdown]]));
    });

    it("in a reflection and its trail", async () => {
      const { annals, vault } = await synced(text);
      const evidence = await evidenceFor(annals, "root");
      const reflection = {
        text: "Why?",
        title: text,
        by: text,
        evidence,
        origin: "outside",
      } as const;
      await reflect(annals, reflection);
      expectInert(vault.files);
      await reflect(annals, { text, origin: "outside" });
      expectInert(vault.files, vaultLinks);
    });

    it("in a model's review of a plan, and the patterns that it adds", async () => {
      const line = text.replace(/[\r\n\u2028]/g, " ");
      const fields = ["Category", "Location", "Description", "Expected", "Actual", "Evidence"];
      const given = Object.fromEntries(fields.map((label) => [label, `a ${line}`]));
      const reply = reviewText(
        "FAIL",
        [issue("A1", { ...given, title: `a ${line}`, "Suggested fix": `Move it first: ${line}` })],
        `## Accumulated Patterns\n- a ${line}\n`,
      )
        .replace("In short.", () => `a ${line}`)
        // A reply with an open comment or a colour code is refused.
        .replaceAll("<!-- hidden", "")
        .replaceAll("\u001b[31m", "");
      const notes = new Map<string, string>();
      const files = {
        names: async () => [],
        read: async (path: string) => (path === "plan.md" ? "# Plan" : notes.get(path)),
        create: async (path: string, note: string) => void notes.set(path, note),
        update: async (path: string, change: any) => void notes.set(path, change(notes.get(path))),
      };
      await runReview({ files, model: modelSaying(reply, "critic") }, { planPath: "plan.md" });
      expect(notes.size).toBe(2);
      expectInert(notes);
      const marked = markFalsePositive(notes.get("plan.review-1.md")!, "A1", text);
      expect(activeIn(marked, [], vaultLinks)).toEqual([]);
    });

    it("in a review made from a tool's log", () => {
      const said = { text };
      const region = { startLine: 1, snippet: said };
      const result = {
        ruleId: text,
        message: said,
        locations: [{ physicalLocation: { artifactLocation: { uri: text }, region } }],
        relatedLocations: [{ message: said }],
        fixes: [{ description: said }],
        suppressions: [{ kind: "external", justification: text }],
      };
      const run = {
        tool: { driver: { name: text } },
        versionControlProvenance: [{ revisionId: text }],
        results: [result],
      };
      const log = readSarif(JSON.stringify({ version: "2.1.0", runs: [run] }));
      expect(log.findings).toHaveLength(1);
      expect(activeIn(sarifNote(log))).toEqual([]);
    });

    it("in a model's audit, its research, and the plan made from it", () => {
      const citations = [{ path: text, line: 1 }];
      const words = { theme: text, title: text, why: text, question: text, recommendation: text };
      const written = addQuestions(newCatalogue(text, text), [{ ...words, citations }], []);
      const asked = readAudit(noteCoverage(written, [{ path: text, reason: "too large" }]));
      const { audit } = keepResearch(asked, keyOf(asked.questions[0]!), text, text);
      expect(activeIn(audit.text)).toEqual([]);

      for (const verdict of ["bug", "deferred"] as const) {
        // A reason is a person's own words in the audit, and outside text in the plan.
        const key = keyOf(audit.questions[0]!);
        const answered = answerQuestion(audit, key, { verdict, text }).audit;
        const plan = planAudit(answered, {
          source: "questions.md",
          name: text,
          today: "2026-03-01",
        });
        expect(plan.kind).toBe("planned");
        const openQuestion = verdict === "deferred" ? /^obsidian \[ \]$/ : undefined;
        expect(activeIn((plan as any).text, [], openQuestion)).toEqual([]);
      }
    });

    const inPage = `a ${text}`.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    it.each([
      [
        "a.csv",
        unparse([["Theme", "Question", "Why", "Answer", text], Array(5).fill(`a ${text}`)]),
      ],
      ["a.html", `<h2>${inPage}</h2><h3>Q1. ${inPage}</h3><p>${inPage}</p><pre>${inPage}</pre>`],
      ["a.md", `## Theme\n\n### Q1. Why?\n- **Question:** ${text}\n- **Answer:**\n`],
    ])("in an audit imported from %s", (name, input) => {
      const { text: audit } = importAudit(input, { name });
      // A Markdown file's structure is the audit's own.
      const structure = /^heading|^link_open Secret|^obsidian (?:\[|\^\[|%%)|^raw (?:%3C%3C|==)/;
      expect(activeIn(audit, [], name === "a.md" ? structure : undefined)).toEqual([]);
    });
  },
);
