import { withoutPrivateLinks, type ReadableVault } from "../../markdown/private-links";
import { firstSentence } from "../../markdown/prose";
import { showsWork } from "../../tasks/outcome";
import { whatChanged } from "../../tasks/what-changed";
import { describeNotShipped, isShipped, type Finished } from "../../vault/finished";
import { count, listOf } from "../../wording/phrases";
import { meritOf } from "../merit";
import { isNarrated } from "../trends/trends";
import type { Covered } from "./scope";
import { workKindOf, workKinds, type WorkKind } from "./work-kind";

export interface Highlight {
  root: Finished;
  /** One sentence of plain text, and where it is from. */
  gist: string;
  from: string;
}

/** All that a report says, before it is written for a note or a file. */
export interface Contents extends Covered {
  /** The weightiest first. */
  shipped: Finished[];
  notShipped: Finished[];
  byKind: Map<WorkKind, Finished[]>;
  highlights: Highlight[];
}

const mostHighlights = 5;
/** Readers ask first what they can do now, and trust a person's account most. */
const bonus = { feature: 3, fix: 1, upkeep: -6, other: -6, narrative: 6 };

/** The vault is asked which of the narratives' links are private. */
export async function contentsOf(covered: Covered, vault: ReadableVault): Promise<Contents> {
  const ranked = covered.roots
    .filter(isShipped)
    .map((root) => {
      const kind = workKindOf(root);
      return {
        root,
        kind,
        weight: meritOf(root).weight + bonus[kind] + (isNarrated(root) ? bonus.narrative : 0),
      };
    })
    .sort((a, b) => b.weight - a.weight);
  const highlights: Highlight[] = [];
  for (const { root } of ranked) {
    if (highlights.length === mostHighlights) break;
    const highlight = await highlightOf(root, vault);
    if (highlight && !highlights.some(({ gist }) => gist === highlight.gist))
      highlights.push(highlight);
  }
  const kinds = Object.keys(workKinds) as WorkKind[];
  // Whoever ticks a box in their own vault needs no reminder that it was only ticked.
  const bare = ranked.filter(
    ({ root }) => !isNarrated(root) && !root.tree.some(showsWork) && !root.note.facts.place,
  ).length;
  const onTrust = `${count(bare, "root counts", "roots count")} as shipped on the tracker's status alone, with no commit or word of what was done.`;
  return {
    ...covered,
    remarks: bare > 0 ? [onTrust, ...covered.remarks] : covered.remarks,
    shipped: ranked.map(({ root }) => root),
    notShipped: covered.roots.filter((root) => !isShipped(root)),
    byKind: new Map(
      kinds.map((kind) => [kind, ranked.flatMap((one) => (one.kind === kind ? one.root : []))]),
    ),
    highlights,
  };
}

/** Work of which nothing is known is no highlight, and neither is a draft that nobody has signed. */
async function highlightOf(root: Finished, vault: ReadableVault): Promise<Highlight | undefined> {
  const gist =
    isNarrated(root) && firstSentence(await withoutPrivateLinks(root.note.root.text, vault));
  if (gist)
    return { root, gist, from: root.narrative === "stale" ? "stale narrative" : "narrative" };
  const [said] = whatChanged(root.tree);
  return (
    said && {
      root,
      gist: firstSentence(said.text).replace(
        /^[a-z]+(?:\([^()]*\))?!?: (.)/,
        (_all, first: string) => first.toUpperCase(),
      ),
      from: said.task === root.note.facts ? said.from : "a subtask",
    }
  );
}

/** `Shipped in 2026-03: 3 features, 4 fixes and 5 pieces of upkeep.` */
export function tallyOf({ scope, name, shipped, notShipped, byKind }: Contents): string {
  const nouns = {
    feature: ["feature"],
    fix: ["fix", "fixes"],
    upkeep: ["piece of upkeep", "pieces of upkeep"],
    other: [byKind.get("other")?.length === shipped.length ? "task" : "other task"],
  } as const;
  const parts = [...byKind].flatMap(([kind, { length }]) =>
    length > 0 ? count(length, nouns[kind][0], nouns[kind][1]) : [],
  );
  const where = `${{ period: "in", range: "from", milestone: "for" }[scope.kind]} ${name}`;
  const lead =
    shipped.length > 0 ? `Shipped ${where}: ${listOf(parts)}.` : `Nothing shipped ${where}.`;
  return notShipped.length > 0 ? `${lead} Not counted: ${describeNotShipped(notShipped)}.` : lead;
}
