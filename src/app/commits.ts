import type { Git } from "../git/port";
import { hashLength } from "../git/ties";
import { gatherEvidence, type Evidence } from "../oversight/evidence/evidence";
import { isSameHash } from "../tasks/evidence";
import { annalsIdOf } from "../tasks/identity";
import type { TaskNote } from "../vault/catalog";
import { VaultModel } from "../vault/model";
import { withoutAddresses } from "../wording/addresses";
import { clip, messageOf } from "../wording/phrases";
import { Annals } from "./annals";
import { refreshTree } from "./refresh-tree";

export interface Tied {
  id: string;
  commit: string;
  tied: boolean;
  /** Whether the note shows it already. */
  shown: boolean;
  warnings: string[];
}

const longestDiff = 200_000;

/** The repository that this device names, and then those that the trackers lie in. */
export async function repositoriesOf(
  { setup }: Annals,
  source?: string,
): Promise<{ repositories: Git[]; warnings: string[] }> {
  const warnings: string[] = [];
  const found = [
    await setup.repository?.().catch((error: unknown) => void warnings.push(messageOf(error))),
  ];
  for (const { name, open } of setup.sources()) {
    try {
      if (name === (source ?? name)) found.push(await open().witness?.repository());
    } catch {
      // A source that cannot be opened lies in no folder.
    }
  }
  const byTop = new Map(found.flatMap((git) => (git ? [[git.top, git]] : [])));
  return { repositories: [...byTop.values()], warnings };
}

/** With each commit's whole message and files, where this device has the commit. */
export async function evidenceOf(
  annals: Annals,
  note: TaskNote,
  model: VaultModel,
): Promise<Evidence> {
  const evidence = await gatherEvidence(note, model, annals.ports);
  if (evidence.commits.length === 0) return evidence;
  for (const git of (await repositoriesOf(annals, note.source)).repositories) {
    const logged = await git
      .commits(evidence.commits.map(({ commit }) => commit.hash))
      .catch(() => []);
    const files = await git
      .changes(
        logged.map(({ hash }) => hash),
        [],
      )
      .catch(() => undefined);
    for (const one of evidence.commits) {
      const { hash, message = "" } =
        logged.find(({ hash }) => isSameHash(hash, one.commit.hash)) ?? {};
      if (hash)
        one.whole ??= { message: withoutAddresses(message.trim()), files: files?.get(hash) ?? [] };
    }
  }
  return evidence;
}

export async function diffOf(annals: Annals, typed: string): Promise<string> {
  const { git, hash } = await commitNamed(annals, typed);
  const patch = await git.code.patch(hash, longestDiff);
  const rest =
    patch.length > longestDiff ? `\nThe rest is left out. "git show ${hash}" has it all.` : "";
  return patch.slice(0, longestDiff) + rest;
}

/** Rules that a commit is a task's work, or that it is not. A root's ruling against it covers its tree. */
export async function setTied(
  annals: Annals,
  note: TaskNote,
  typed: string,
  tied: boolean,
): Promise<Tied> {
  const { source } = note;
  const id = annalsIdOf(source, note.id);
  const given = typed.trim().toLowerCase();
  const holders = async (): Promise<{ id: string; hash: string }[]> =>
    (await annals.model())
      .forestOf(source)
      .treeOf(note.id)
      .flatMap(({ facts: { id, commits = [] } }) =>
        commits.flatMap(({ hash }) => (isSameHash(hash, given) ? { id, hash } : [])),
      );
  const ties = tied
    ? [{ id: note.id, hash: (await commitNamed(annals, given, source)).hash }]
    : await holders();
  if (!ties[0])
    throw new Error(
      `${id} lists no commit "${clip(typed, 80)}". Give at least 7 digits of a hash from its note.`,
    );
  await annals.rule(source, annals.setup.settings().folder, (remembered) => {
    for (const { id, hash } of ties) {
      const target = hash.slice(0, hashLength);
      remembered.set({ kind: "tied", id, target }, tied);
      remembered.set({ kind: "untied", id, target }, !tied);
    }
  });
  const { warnings } = await refreshTree(annals, id, source);
  const shown = tied === (await holders()).length > 0;
  return { id, commit: ties[0].hash.slice(0, hashLength), tied, shown, warnings };
}

export function describeTied({ id, commit, tied, shown }: Tied): string {
  const rest = shown ? "" : " Its note shows that after the next sync.";
  return `${commit.slice(0, 8)} is ${tied ? "now" : "no longer"} tied to ${id}, on every device.${rest}`;
}

async function commitNamed(
  annals: Annals,
  typed: string,
  source?: string,
): Promise<{ git: Git; hash: string }> {
  const { repositories, warnings } = await repositoriesOf(annals, source);
  for (const git of repositories) {
    const [commit] = await git.commits([typed]);
    if (commit) return { git, hash: commit.hash };
  }
  throw new Error(
    repositories.length > 0
      ? `The repository has no commit "${clip(typed, 80)}". Give at least 7 digits of its hash, or fetch it first.`
      : [...warnings, needsRepository].join(" "),
  );
}

export const needsRepository =
  'That takes the repository. Name it in the desktop plugin\'s settings, or with "--repo".';
