import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { annals, scratchFolder } from "../support/command";
import { filesIn } from "../support/disk";
import { brokenLinks } from "../support/links";
import { MemoryVault } from "../support/memory-vault";
import { recordedApi, served } from "../support/roboco";
import { hasShared, sharedPath } from "../support/shared";
import { FakeTracker, open, World } from "../support/world";

const uuid = (start: string, end = "0") => `${start}-0000-4000-8000-${end.padStart(12, "0")}`;
const [rootId, childId] = [uuid("1234e567"), uuid("bbbbbbbb")];
const paths = {
  root: "RoboCo/Tasks/shop/Bob's refunds (1234e567).md",
  child: "Moved/Form.md",
  journal: "RoboCo/Journals/dev/Day (cccccccc).md",
};
const header = (id: string, more = "") =>
  `---\naliases:\n- ${id}\nstatus: completed\nteam: web\npriority: 1\n${more}---\n\n`;

function robocoVault() {
  const tracker = new FakeTracker()
    .set(rootId, {
      title: "Refunds",
      team: "web",
      description: "Why.\n\n## Narrative\nNot this.",
      criteria: "- Adds up",
    })
    .set(childId, { title: "Form", team: "web", parentId: rootId });
  const vault = new MemoryVault([
    [
      paths.root,
      `${header("1234e567", "rating: 5 # mine\n")}# Refunds\n\nWhy.\n\n## Narrative\nNot this.\n\nMy aside.\n\n## Acceptance Criteria\n- [ ] Adds up\n\n## Subtasks\n- [[bbbbbbbb|Form]]\n\n## Narrative\nIt *shipped*; see [[bbbbbbbb]] and \`[[bbbbbbbb]]\`.\n\n## Later\nMore.\n`,
    ],
    [
      paths.child,
      `${header("bbbbbbbb", "parent: '[[1234e567]]'\n")}# Form\n\n## Parent\n- [[1234e567|Refunds]]\n\n## Narrative\n_Pending Auditor curation._\n`,
    ],
    [
      paths.journal,
      "---\naliases:\n- cccccccc\nagent: dev\ntask: '[[1234e567]]'\n---\nTask: [[1234e567]]\n",
    ],
  ]);
  const world = new World(tracker, vault);
  const adopt = async (dryRun = false) => {
    const { items } = await world.annals.adopt(world.connection, {
      dryRun,
      modifiedAt: async () => undefined,
    });
    return Object.fromEntries(items.map(({ path, outcome }) => [path, outcome]));
  };
  return { world, adopt };
}

describe("a vault that RoboCo wrote", () => {
  it("is adopted in place, with every narrative and added word, and with working links", async () => {
    const { world, adopt } = robocoVault();
    const preview = await adopt(true);
    expect(world.vault.writes).toEqual([]);
    expect(await adopt()).toEqual(preview);
    expect(preview).toEqual({
      [paths.root]: "adopted",
      [paths.child]: "adopted",
      [paths.journal]: "relinked",
    });
    expect((await world.sync()).counts).toMatchObject({ created: 0, updated: 2, rescued: 0 });

    expect((await world.annals.find("1234e567")).root).toMatchObject({
      state: "written",
      text: "It *shipped*; see [[Moved/Form|bbbbbbbb]] and `[[bbbbbbbb]]`.",
    });
    expect(world.visible(rootId)).toMatch(
      /rating: 5 # mine[^]*## Subtasks[^]*## Later\nMore\.\n\n## Rescued text\n\n.*\n\nMy aside\.\n$/,
    );
    expect(world.note(childId)).not.toMatch(/Narrative|Rescued|Pending/);
    expect(brokenLinks(world.vault.files)).toEqual([]);
    expect([await adopt(), await world.writesOfFreshSync()]).toEqual([{}, []]);
  });

  it("is adopted all the same when it was saved with old Mac line ends", async () => {
    const [clean, mac] = [robocoVault(), robocoVault()];
    const { files } = mac.world.vault;
    for (const [path, text] of files) files.set(path, text.replaceAll("\n", "\r"));
    expect(await mac.adopt()).toEqual(await clean.adopt());
    await Promise.all([clean.world.sync(), mac.world.sync()]);
    const journal = clean.world.vault.files.get(paths.journal)!.replaceAll("\n", "\r");
    expect(files).toEqual(new Map([...clean.world.vault.files, [paths.journal, journal]]));
  });

  it("keeps the links that only RoboCo's notes still hold", async () => {
    const { world, adopt } = robocoVault();
    world.tracker.forgetsDependencies = true;
    world.tracker
      .set(uuid("dddddddd"), { title: "Gateway" })
      .set(uuid("eeeeeeee"), { title: "Taxes", ...open });
    const { files } = world.vault;
    files.set("Gone.md", `${header("ffffffff")}# Spike\n`);
    const lists =
      "## Subtasks\n- [[ffffffff|Spike]]\n\n## Dependencies\n- [[dddddddd|Gateway]]\n- [[eeeeeeee|Taxes]]\n- [[ffffffff|Spike]]\n\n$&";
    files.set(paths.child, files.get(paths.child)!.replace("## Narrative", lists));
    await adopt(true);
    expect(world.vault.writes).toEqual([]);
    await adopt();
    await world.restart().sync();
    expect((await world.annals.find("bbbbbbbb")).facts?.links).toEqual([
      { kind: "waits-for", id: uuid("dddddddd"), remembered: true },
    ]);
    expect(world.visible(childId)).toMatch(/## Dependencies[^#]*Gateway/);
    expect(world.visible(childId).split("## Rescued text")[1]!.match(/^- .*/gm)).toEqual([
      "- Subtask: [[Gone|Spike]]",
      "- Dependency: [[eeeeeeee|Taxes]]",
      "- Dependency: [[Gone|Spike]]",
    ]);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("names each file whose links it cannot repair, and why", async () => {
    const { world } = robocoVault();
    const { files } = world.vault;
    const awkward = "RoboCo/Tasks/shop/Fix #12 (1234e567).md";
    files.set(awkward, files.get(paths.root)!.replace("It *shipped*", "As [[99999999]] did"));
    files.delete(paths.root);
    files.set("Mine.md", "See [[bbbbbbbb]] and [[20260301]].");
    const options = { dryRun: true, modifiedAt: async () => undefined };
    const { items } = await world.annals.adopt(world.connection, options);
    const named = (path: string, outcome: string, why: RegExp) =>
      expect.objectContaining({ path, outcome, message: expect.stringMatching(why) });
    expect(items.filter(({ message }) => message)).toEqual([
      named("Mine.md", "unlinked", /links to bbbbbbbb by hand/),
      named(paths.journal, "unlinked", /Fix #12.* out of its name/),
      named(awkward, "adopted", /out of its name.*99999999 has no note/),
    ]);
  });

  it("gets no second note from a sync before that", async () => {
    const { world } = robocoVault();
    const { items } = await world.sync();
    expect(items).toContainEqual(
      expect.objectContaining({ outcome: "awaits-adoption", path: paths.root }),
    );
    expect(world.pathsOf(rootId)).toEqual([]);
  });

  it.each<[string, (world: World) => unknown]>([
    ["ambiguous", (world) => world.tracker.set(uuid("bbbbbbbb", "1"))],
    ["ambiguous", (world) => world.vault.files.set("Copy.md", world.vault.files.get(paths.child)!)],
    ["unmatched", (world) => world.tracker.prune(childId)],
    ["duplicate", (world) => world.sync()],
  ])("reports a note as %s, and leaves it RoboCo's", async (outcome, arrange) => {
    const { world, adopt } = robocoVault();
    await arrange(world);
    expect(await adopt()).toMatchObject({ [paths.child]: outcome, [paths.root]: "adopted" });
    expect(world.vault.files.get(paths.child)).toMatch(/^(?![^]*annals_id)[^]*# Form[^]*_Pending/);
  });
});

it.skipIf(!hasShared)(
  "adopts the recorded vault through the command, and warns of a live writer",
  async () => {
    const vault = scratchFolder();
    const before = filesIn(sharedPath("roboco", "vault"));
    for (const [path, text] of before) {
      mkdirSync(join(vault, path, ".."), { recursive: true });
      writeFileSync(join(vault, path), text);
    }
    const flags = [
      "--vault",
      vault,
      "--source",
      `roboco:${await served(recordedApi().http)}`,
      "--json",
    ];
    expect((await annals(["adopt", ...flags])).json().warnings).toEqual([]);
    expect(filesIn(vault)).toEqual(before);

    cpSync(join(vault, "RoboCo/Agents/ceo.md"), join(vault, "RoboCo/_meta/.janitor_state.json"));
    const run = await annals(["adopt", "--apply", ...flags]);
    expect([run.code, run.json().warnings]).toEqual([
      0,
      [expect.stringContaining("Switch it off")],
    ]);
    expect(run.json().sync.counts).toMatchObject({ created: 0, updated: 56, rescued: 0 });

    const after = filesIn(vault);
    const listed = [...before].flatMap(([path, text]) =>
      [...(/## Dependencies\n([^#]*)/.exec(text)?.[1] ?? "").matchAll(/\[\[(\w{8})/g)].map(
        ([, id]) => after.get(path)!.split("## Dependencies")[1]?.includes(`(${id})`),
      ),
    );
    expect(new Set(listed)).toEqual(new Set([true]));
    expect(brokenLinks(after)).toEqual([]);
    expect([...after.values()].join()).not.toContain("Rescued text");
    const narratives = [...before].flatMap(([path, text]) => {
      const narrative = text.split("## Narrative\n")[1];
      return narrative && !narrative.startsWith("_Pending")
        ? [after.get(path)?.includes(narrative)]
        : [];
    });
    expect(narratives).toEqual([true, true, true]);
  },
);
