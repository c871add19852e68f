import fc from "fast-check";
import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { readNote } from "../../src/notes/read";
import { pendingRoots } from "../../src/history/queue";
import { nameIn, type ShapeSettings } from "../../src/notes/shape/shape";
import { VaultModel } from "../../src/vault/model";
import { applyChanges, hostileText, taskId, trackerChanges } from "../support/arbitraries";
import { brokenLinks, resolverFor, wikilinksIn, withoutCode } from "../support/links";
import { MemoryVault } from "../support/memory-vault";
import { sampleWorld } from "../support/sample-world";
import { anyShape, applyShape, setShape } from "../support/shapes";
import { taskNotes, type, typing } from "../support/typing";
import { FakeTracker, World } from "../support/world";

const prose = fc.constantFrom(
  "Ship it",
  "Ship it.",
  "- one\n- two",
  "1. a\n2. b",
  "*Why* `not`?",
  "## Plan\n```sh\nmake\n```",
  "",
);

/** With the facts that only a shape shows. */
function changesOf(text = hostileText) {
  const label = fc.oneof(fc.constantFrom("bug", "Bug", "area:ui", "7"), text);
  const datesOf = (id: string) =>
    id < "t3" && {
      completedAt: "2026-01-31T23:30:00.000Z",
    };
  const more = fc.record(
    { labels: fc.array(label, { maxLength: 3 }), assignee: text },
    { requiredKeys: [] },
  );
  return fc
    .tuple(trackerChanges(text), fc.array(more, { maxLength: 8 }))
    .map(([changes, extras]) =>
      changes.map(
        ([id, sketch], at) =>
          [id, { ...extras[at], ...sketch, ...datesOf(id) }] as [string, typeof sketch],
      ),
    );
}

/** That of the run under way, which all its devices share. */
let shape: ShapeSettings | undefined;

const underAnyShape = ((...args: any[]) =>
  (fc.asyncProperty as any)(anyShape, ...args.slice(0, -1), (drawn: any, ...values: any[]) => {
    shape = drawn;
    return args.at(-1)(...values);
  })) as typeof fc.asyncProperty;

const newWorld = (...args: ConstructorParameters<typeof World>) =>
  setShape(new World(...args), shape);

/** A link to a person, a project or a day names a note that the reader may never write. */
function brokenTaskLinks(files: Map<string, string>) {
  const names = ["project", "assignee", "authors", "completed_on"].map((ours) =>
    nameIn(shape, ours),
  );
  const byName = new RegExp(`^(?:${names.join("|")}): .*`, "gm");
  return brokenLinks(new Map([...files].map(([path, text]) => [path, text.replace(byName, "")])));
}

async function worldAfter(changes: Parameters<typeof applyChanges>[1]) {
  const world = newWorld(applyChanges(new FakeTracker(), changes));
  await world.sync();
  return world;
}

describe("the laws of a sync", () => {
  it("loses no word that a person typed, anywhere in a note, through syncs and repairs", async () => {
    const rounds = fc.array(fc.tuple(fc.array(typing, { maxLength: 4 }), changesOf()), {
      minLength: 1,
      maxLength: 3,
    });
    await fc.assert(
      underAnyShape(changesOf(), rounds, async (start, later) => {
        const world = await worldAfter(start);
        const typed: string[] = [];
        const expectAllVisible = () => {
          const visible = [...world.vault.files.values()]
            .join("\n")
            .replace(/^<!-- annals:.*?-->/gm, "");
          expect(typed.filter((word) => !visible.includes(word))).toEqual([]);
        };
        for (const [edits, changes] of later) {
          for (const edit of edits)
            if (type(world, edit, `mine${typed.length}z`)) typed.push(`mine${typed.length}z`);
          applyChanges(world.tracker, changes);
          const report = await world.sync();
          expectAllVisible();
          for (const { outcome, path } of report.items)
            if (outcome === "needs-repair") await world.annals.repair(path!);
          expect((await world.sync()).counts).toMatchObject({
            "needs-repair": 0,
            failed: 0,
            duplicate: 0,
          });
          expectAllVisible();
          const settled = new Map(world.vault.files);
          await world.restart().sync();
          expect(world.vault.files).toEqual(settled);
        }
      }),
    );
  });

  it("writes nothing when nothing is new", async () => {
    await fc.assert(
      underAnyShape(changesOf(), changesOf(), async (start, later) => {
        const world = await worldAfter(start);
        expect(await world.writesOfFreshSync()).toEqual([]);
        applyChanges(world.tracker, later);
        await world.sync({ depth: "poll" });
        expect(await world.writesOfFreshSync()).toEqual([]);
      }),
    );
  });

  it("takes a formatter's pass for no edit", async () => {
    await fc.assert(
      underAnyShape(changesOf(prose), fc.boolean(), async (start, wrap) => {
        const world = await worldAfter(start);
        const style = wrap
          ? ({ proseWrap: "always", endOfLine: "crlf", singleQuote: true } as const)
          : {};
        for (const [path, text] of world.vault.files) {
          world.vault.files.set(path, await format(text, { parser: "markdown", ...style }));
        }
        expect(await world.writesOfFreshSync()).toEqual([]);
      }),
      { numRuns: 30 },
    );
  });

  it("takes notes to any other shape and back, with every word and link", async () => {
    const edits = fc.array(typing, { maxLength: 3 });
    await fc.assert(
      underAnyShape(changesOf(), anyShape, edits, async (changes, other, typed) => {
        const world = await worldAfter(changes);
        const before = new Map(world.vault.files);
        const typedWorld = newWorld(world.tracker, new MemoryVault(before));
        const words = typed.flatMap((edit, at) =>
          type(typedWorld, edit, `mine${at + 1}z`) ? `mine${at + 1}z` : [],
        );
        for (const next of [other, shape]) {
          const report = await applyShape(setShape(world, next));
          expect(report.items.filter(({ message }) => message)).toEqual([]);
          await world.sync({ depth: "poll" });
          expect((await applyShape(world)).items).toEqual([]);
          expect(await world.writesOfFreshSync()).toEqual([]);

          await applyShape(setShape(typedWorld, next));
          await typedWorld.sync();
          const visible = [...typedWorld.vault.files.values()]
            .join("\n")
            .replace(/^<!-- annals:.*?-->/gm, "");
          expect(words.filter((word) => !visible.includes(word))).toEqual([]);
        }
        expect(brokenTaskLinks(world.vault.files)).toEqual([]);
        // A section that comes back may find no neighbour to tell it from the template's.
        if (!shape?.template) expect(world.vault.files).toEqual(before);
      }),
    );
  });

  it("gives the same bytes in any order of arrival", async () => {
    await fc.assert(
      underAnyShape(changesOf(), async (changes) => {
        const world = await worldAfter(changes);
        const reversed = new FakeTracker();
        for (const [id, { facts, text }] of [...world.tracker.tasks].reverse()) {
          const turned = {
            links: facts.links?.toReversed(),
            findings: facts.findings?.toReversed(),
            authors: facts.authors?.toReversed(),
          };
          reversed.tasks.set(id, { facts: { ...facts, ...turned }, text });
        }
        const other = newWorld(reversed);
        await other.sync();
        expect(other.vault.files).toEqual(world.vault.files);
      }),
    );
  });

  it("gives the same bytes to a device that saw only the end of a history", async () => {
    const inPlace = changesOf().map((changes) =>
      changes.map(
        ([id, sketch]) => [id, { ...sketch, title: id, project: "Web" }] as [string, typeof sketch],
      ),
    );
    await fc.assert(
      underAnyShape(inPlace, inPlace, async (start, later) => {
        // A template is filled in once, and a note stays where its first date put it.
        shape &&= {
          ...shape,
          template: undefined,
          path: shape.path?.replace(/{completed.*?}/, "x"),
        };
        const [early, late] = [newWorld(applyChanges(new FakeTracker(), start)), newWorld()];
        early.connection.selection = { all: true };
        await early.sync();
        applyChanges(early.tracker, later);
        await early.doze().sync();
        late.connection = early.connection;
        await late.sync();
        expect(early.vault.files).toEqual(late.vault.files);
      }),
    );
  });

  it("never lets older facts overwrite newer ones", async () => {
    await fc.assert(
      underAnyShape(changesOf(), changesOf(), async (start, later) => {
        const world = await worldAfter(start);
        const behind = newWorld(world.tracker.copy(), world.vault);
        applyChanges(world.tracker, later);
        await world.sync();
        // As the notes hold them: an open subtask that a lagging tracker lacks leaves its tree for now.
        const facts = async () => {
          await world.annals.notes();
          return new Map(
            world.annals.catalog.notesFrom("shop").map((note) => [note.id, note.facts]),
          );
        };
        const before = await facts();
        await behind.sync({ sameSource: true });
        const after = await facts();
        for (const [id, known] of before) expect(after.get(id)).toEqual(known);
      }),
    );
  });

  it("finds a moved note, and makes every link resolve to the right one", async () => {
    await fc.assert(
      underAnyShape(changesOf(), taskId, changesOf(), async (start, moved, later) => {
        const world = await worldAfter(start);
        expect(brokenTaskLinks(world.vault.files)).toEqual([]);
        fc.pre(world.pathsOf(moved).length > 0);
        world.move(moved, "Elsewhere/My name.md");
        applyChanges(world.tracker, later);
        await world.sync({ depth: "poll" });

        expect(world.pathsOf(moved)).toEqual(["Elsewhere/My name.md"]);
        expect(brokenTaskLinks(world.vault.files)).toEqual([]);
        const resolve = resolverFor(world.vault.files.keys());
        for (const { id } of await world.annals.notes()) {
          const parent = wikilinksIn(
            world.properties(id)[nameIn(shape, "parent")]?.replace(/\|.*/s, "]]") ?? "",
          )[0];
          if (parent)
            expect(resolve(parent.target)).toBe(
              world.pathOf(world.tracker.tasks.get(id)!.facts.parentId!),
            );
        }
      }),
    );
  });

  it("gives the same answers with an index that is whole, stale, garbled or gone", async () => {
    await fc.assert(
      underAnyShape(changesOf(), changesOf(), fc.jsonValue(), async (start, later, garbage) => {
        const stored = new Map<string, unknown>();
        const save = async (changes: Map<string, unknown>) =>
          changes.forEach((value, path) => stored.set(path, structuredClone(value)));
        const world = newWorld(applyChanges(new FakeTracker(), start), new MemoryVault(), {
          index: () => ({ load: async () => stored, save }),
        });
        await world.sync();
        await world.sync();
        const stale = new Map(stored);
        applyChanges(world.tracker, later);
        await world.sync();

        const answers = async (entries: Map<string, unknown>) => {
          const reader = newWorld(world.tracker, world.vault, {
            index: () => ({ load: async () => entries, save: async () => {} }),
          });
          const notes = (await reader.annals.notes()).map((note) => ({
            ...note,
            agreesWith: undefined,
          }));
          await reader.sync();
          return {
            notes,
            pending: pendingRoots(new VaultModel(notes)),
            writes: [...world.vault.writes],
          };
        };
        const fromNotes = await answers(new Map());
        for (const entries of [
          stored,
          stale,
          new Map([...stored.keys()].map((path) => [path, garbage])),
        ]) {
          expect(await answers(entries)).toEqual(fromNotes);
        }
      }),
    );
  });

  it("lets no text from the tracker shape the note", async () => {
    const ours =
      /^## (?:Narrative|Description|Acceptance Criteria|Parent|Subtasks|Dependencies|Findings|Timeline|Graph|Commits|Comments|Notes)$/;
    await fc.assert(
      underAnyShape(changesOf(hostileText), async (changes) => {
        for (const [, text] of taskNotes(await worldAfter(changes))) {
          expect(readNote(text)).toMatchObject({ kind: "intact", record: { task: {} } });
          expect(text).not.toContain("<%");
          const body = withoutCode(text.slice(text.indexOf("\n---\n") + 5)).replace(
            /^<!-- annals:[^>]*-->$/gm,
            "",
          );
          const headings = body.match(/^##? .*/gm) ?? [];
          expect(headings.filter((heading) => !ours.test(heading))).toEqual([]);
          expect(new Set(headings).size).toBe(headings.length);
          const live = body
            .replace(/\\[^]|<https?:[^>]*>|\]\(https?:[^)]*\)/g, "x")
            .replace(/\[\[Annals\/[^\]]*\]\]/g, "x");
          expect(live).not.toMatch(/<|\[\[|%%|(?:^|\s)#[a-z]|- \[ \]/);
        }
      }),
    );
  });

  it("names an outcome for each item, and lets no failure stop the rest", async () => {
    await fc.assert(
      underAnyShape(changesOf(), taskId, async (changes, unlucky) => {
        const healthy = await worldAfter(changes);
        fc.pre(healthy.pathsOf(unlucky).length > 0);
        const world = newWorld(healthy.tracker);
        world.vault.beforeWrite = (path) => {
          if (path === healthy.pathOf(unlucky)) throw new Error("The disk is full.");
        };
        const report = await world.sync();
        expect(report.counts).toMatchObject({ failed: 1, created: taskNotes(healthy).length - 1 });
        expect(report.items).toContainEqual(
          expect.objectContaining({ id: `shop/${unlucky}`, message: "The disk is full." }),
        );

        world.vault.beforeWrite = undefined;
        await world.sync({ depth: "poll" });
        expect(world.vault.files).toEqual(healthy.vault.files);
      }),
    );
  });

  it("only reads the tracker, whatever happens there", async () => {
    const change = fc.tuple(
      fc.constantFrom("complete", "reopen", "cancel", "bounce", "delete" as const),
      fc.nat(),
    );
    await fc.assert(
      underAnyShape(fc.array(change, { minLength: 1, maxLength: 4 }), async (changes) => {
        const world = setShape(sampleWorld(), shape);
        const { api } = world;
        await world.sync();
        for (const [verb, pick] of changes) {
          const tasks = api
            .childrenOf(null)
            .flatMap((root) => [root, ...api.descendantsOf(root.id)]);
          api[verb](tasks[pick % tasks.length]!.id);
          await world.sync({ depth: "poll" });
        }
        expect(await world.writesOfFreshSync()).toEqual([]);
        expect(new Set(api.requests.map((request) => request.split(" ")[0]))).toEqual(
          new Set(["GET"]),
        );
      }),
      { numRuns: 25 },
    );
  });

  it("changes nothing that the source hands over", async () => {
    const freeze = (value: unknown) => {
      if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(freeze);
    };
    await fc.assert(
      underAnyShape(changesOf(), async (changes) => {
        const tracker = applyChanges(new FakeTracker(), structuredClone(changes));
        tracker.forgetsDependencies = true;
        tracker.tasks.forEach(freeze);
        expect((await newWorld(tracker).sync()).counts.failed).toBe(0);
      }),
    );
  });
});
