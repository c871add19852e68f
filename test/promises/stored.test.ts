import { readFileSync, rmSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { Annals } from "../../src/app/annals";
import { readDeviceChoices } from "../../src/node/device-choices";
import { fileIndex } from "../../src/node/note-index";
import { stateFile } from "../../src/node/state-file";
import { NodeVault } from "../../src/node/vault";
import { readVaultSettings } from "../../src/node/vault-settings";
import { readLedger } from "../../src/notes/ledger";
import { readReflection } from "../../src/oversight/reflections";
import { entrySchema } from "../../src/vault/entry";
import { filesIn } from "../support/disk";
import { modelAddress, run, standIns } from "./in-process";
import { modelSays } from "./inputs";
import { releases, stateFolderOf } from "./releases";
import { written } from "./written";

const ledger = "History/_Sources/ferry.md";

/** By title, each root's state, narrative and its author. */
const narratives = {
  "Mend the ramp": ["written", written.narrative, written.author],
  "Paint the gangway": ["pending", "", undefined],
  "Light the quay": ["draft", modelSays.draft, "stand-in"],
  "Set the clock": ["stale", written.stale, written.author],
  "Ring the bell": ["written", written.accepted, written.author],
  "Sweep the deck": ["not needed", "", undefined],
  "Count the ropes": ["written", written.firstHolder, written.author],
  "Splice the cable": ["pending", "", undefined],
  "Sell the dinghy": ["pending", "", undefined],
  "Survey the berth": ["pending", "", undefined],
  "Dredge the berth": ["pending", "", undefined],
};

/** By a part of its path, the words that people left in a file. */
const peoplesWords = {
  [written.movedTo]: [
    ...[written.narrative, written.replaced, written.rescued],
    ...[written.section, written.properties],
  ],
  "Weld the rail": [written.waiver],
  _Sources: [written.ledgerRemark],
  _Projects: [written.onPage],
  _Sweeps: [written.onSweep],
  "Audit/plan.md": [written.onPlan],
};

describe.each(releases())("what $version stored", ({ release }) => {
  function open(options = {}) {
    const tracker = release.tracker();
    tracker.auth = { mode: "token", token: written.token };
    standIns(tracker.http);
    vi.stubEnv("ROBOCO_AGENT_TOKEN", written.token);
    const vault = release.unpack(options);
    const index = fileIndex(stateFile(vault, "index"));
    const clock = { now: () => 0, sleep: async () => {} };
    const ports = { vault: new NodeVault(vault), clock, memory: new Map(), index: () => index };
    const notes = () => new Annals(ports).notes();
    const textsOf = (name: string) =>
      [...filesIn(vault)].flatMap(([path, text]) => (path.includes(name) ? [text] : []));
    return {
      ...{ tracker, vault, notes, textsOf },
      textOf: (name: string) => textsOf(name)[0],
      annals: (...args: string[]) => run(vault, args),
      async narratives() {
        const roots = (await notes()).filter(({ root }) => root);
        return Object.fromEntries(
          roots.map(({ facts, root: { state, text, by, draft, notNeeded } }) => [
            facts.title,
            [notNeeded ? "not needed" : state, text, draft?.model ?? by],
          ]),
        );
      },
      expectNothingLost() {
        for (const [name, all] of Object.entries(peoplesWords))
          for (const words of all) expect(textsOf(name).join(), name).toContain(words);
      },
    };
  }

  it("gives each note's facts, narrative and waiver, from the notes alone", async () => {
    const stored = open({ withState: false });
    expect(await stored.narratives()).toEqual(narratives);
    const notes = await stored.notes();
    expect(notes.filter(({ damage }) => damage)).toEqual([]);
    const facts = (title: string) => notes.find(({ facts }) => facts.title === title).facts;
    const rail = stored.tracker.task("Weld the rail");
    const waiver = { note: written.waiver, by: written.author, local: true };
    expect(facts("Weld the rail")).toMatchObject({
      ...{ id: rail.id, parentId: rail.parent_task_id, state: "completed", bounces: 1 },
      ...{ project: "Ticket Gates", completedAt: new Date(rail.completed_at).toISOString() },
      findings: [{ severity: "nit", actual: "The paint is uneven", status: "waived", waiver }],
    });
    const holders = ["Count the ropes", "Splice the cable"].map(
      (title) => parse(stored.textOf(title).split("---\n")[1]).annals_id,
    );
    expect(holders).toEqual(Array(2).fill(`ferry/${stored.tracker.task("Splice the cable").id}`));
  });

  it("gives every line of the ledger, and the reflection", () => {
    const { tracker, textOf, textsOf } = open();
    const id = (title: string) => tracker.task(title).id;
    const dinghy = /^annals_id: ferry\/(.*)/m.exec(textOf("Sell the dinghy"))[1];
    expect(readLedger(textOf(ledger)).entries).toEqual(
      expect.arrayContaining([
        { kind: "waits-for", id: id("Dredge the berth"), target: id("Hire a dredger") },
        { kind: "waited-for", id: id("Dredge the berth"), target: id("Survey the berth") },
        { kind: "watched", id: id("Dredge the berth") },
        { kind: "vanished", id: dinghy },
        { kind: "forgotten", id: id("Test the horn") },
      ]),
    );
    expect(textsOf("").flatMap((text) => readReflection(text) ?? [])).toMatchObject([
      { words: written.reflection, task: `ferry/${id("Mend the ramp")}` },
    ]);
  });

  it("gives every setting, and this device's choices from where they were left", async () => {
    const { vault } = open();
    expect(await readVaultSettings(vault)).toMatchObject(written.settings);
    expect(await readDeviceChoices(vault)).toEqual({
      ...{ by: written.author, repo: "." },
      ...{ endpoint: modelAddress, model: "stand-in" },
    });
    expect(relative(process.env.XDG_STATE_HOME, stateFolderOf("/vault")).split(sep)).toEqual(
      release.read("state-folder.json")["/vault"],
    );
  });

  it("gives the audit's answers, its plan, and the review with its dismissal", async () => {
    const { annals, expectNothingLost } = open();
    expect((await annals("audit", "show", "Audit/questions.md")).json.questions).toMatchObject([
      { id: "Q1", verdict: "bug", reason: written.answers[0] },
      { id: "Q2", verdict: "intended behavior", reason: written.answers[1] },
    ]);
    expect(await annals("audit", "plan", "Audit/questions.md")).toMatchObject({
      code: 0,
      json: { packages: [{ question: "Q1" }], keptEdits: 0 },
    });
    expect((await annals("review", "show", "Plans/login.review-1.md")).json).toMatchObject({
      round: 1,
      findings: [
        { id: "A1", status: "false positive", resolution: written.dismissal },
        { id: "A2", status: "open", title: "Nothing is rolled back" },
      ],
    });
    expectNothingLost();
  });

  it("answers and syncs alike with its index and without, and uses what it can of it", async () => {
    const outcomes = [];
    for (const hasIndex of [true, false]) {
      const { vault, tracker, notes, annals } = open();
      if (!hasIndex) rmSync(stateFile(vault, "index"));
      const entries = await fileIndex(stateFile(vault, "index")).load();
      const found = await notes();
      // Only the index knows which rendering a note agreed with.
      for (const { path, agreesWith } of found) {
        const entry = entries.get(path);
        expect(agreesWith).toBe(entrySchema.safeParse(entry).data?.agreesWith);
      }
      tracker.retitle("Weld the rail", "Weld both rails");
      const { json } = await annals("sync", "--no-git");
      const answers = found.map((note) => ({ ...note, agreesWith: undefined }));
      outcomes.push({ answers, json, files: filesIn(vault) });
    }
    expect(outcomes[0]).toEqual(outcomes[1]);
  });

  it("lets the token go where this device had allowed, and nowhere on another", async () => {
    expect((await open().annals("sync")).code).toBe(0);
    await expect(open({ withState: false }).annals("sync")).rejects.toThrow("If you trust");
  });

  it("keeps every narrative's state through a sync with nothing new", async () => {
    const stored = open();
    const { sources, pages } = (await stored.annals("sync")).json;
    expect(sources[0].counts).toMatchObject({ created: 0, rescued: 0, "needs-repair": 0 });
    expect(pages.items.filter(({ outcome }) => outcome !== "updated")).toEqual([]);
    expect(await stored.narratives()).toEqual(narratives);
    stored.expectNothingLost();
  });

  it("takes the tracker's changes into the same notes, and rescues nothing", async () => {
    const stored = open();
    const { tracker, vault, annals, textOf, textsOf } = stored;
    const rescued = () =>
      textsOf("").flatMap((text) => {
        const section = /^## Rescued text[^#]*/m.exec(text.replace(/<!--.*-->/g, ""));
        return section ? section[0].trim() : [];
      });
    const [before, wasRescued] = [await stored.notes(), rescued()];
    for (const { id } of tracker.tasks.values())
      tracker.update(id, { description: "Reworded since." });
    for (const title of ["Hire a dredger", "Dredge the berth"]) tracker.complete(title);

    const { code, json } = await annals("sync");
    expect([code, json.sources[0].counts]).toMatchObject([0, { created: 1, rescued: 0 }]);
    const hasLeft = (title: string) => ["Count the ropes", "Sell the dinghy"].includes(title);
    for (const { path, facts } of before) {
      const isReworded = readFileSync(join(vault, path), "utf8").includes("Reworded since.");
      expect(isReworded, path).toBe(!hasLeft(facts.title));
    }
    expect(textOf(written.movedTo)).not.toContain("Lorries ground at low water.");
    expect(textOf("_Projects")).toContain("Dredge the berth");
    // The tracker has dropped both dependencies, and still lists the forgotten task.
    for (const title of ["Survey the berth", "Hire a dredger"])
      expect(textOf("Dredge the berth")).toContain(title);
    expect(textsOf("Test the horn")).toEqual([]);

    expect(rescued()).toEqual(wasRescued);
    stored.expectNothingLost();
    const after = await stored.narratives();
    for (const [title, [, ...told]] of Object.entries(narratives))
      expect(after[title].slice(1), title).toEqual(told);
    const settled = filesIn(vault);
    await annals("sync");
    expect(filesIn(vault)).toEqual(settled);
  });
});
