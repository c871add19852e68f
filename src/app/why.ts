import { personIn } from "../git/message";
import type { Git } from "../git/port";
import { hashLength } from "../git/ties";
import { firstSentence } from "../markdown/prose";
import { titleOf } from "../notes/mentions";
import { folderWithin, isAbsolute, pathInside } from "../reviews/evidence/repository";
import { hashKey, isSameHash, liesAt, pathsOf, releaseOf } from "../tasks/evidence";
import { annalsIdOf } from "../tasks/identity";
import type { Commit } from "../tasks/task";
import { dayIn, instantAt } from "../tasks/time";
import { outcomeWords } from "../tasks/what-changed";
import { compareText } from "../values/order";
import { VaultModel } from "../vault/model";
import { withoutAddresses } from "../wording/addresses";
import { clip, count } from "../wording/phrases";
import { Annals } from "./annals";
import { needsRepository, repositoriesOf } from "./commits";

export interface Reason {
  id: string;
  title: string;
  path: string;
  completedAt?: string;
  release?: string;
  /** One sentence, and whose words they are. A draft is nobody's, and is left out. */
  why?: string;
  from?: "narrative" | "stale narrative" | "tracker";
  /** The root that it is part of. Only a root has a narrative. */
  partOf?: { id: string; title: string };
  /** Those that changed the place, newest first. */
  commits: Pick<Commit, "hash" | "subject" | "at" | "revertedBy">[];
}

export interface Why {
  /** From the repository's top. */
  path: string;
  line?: number;
  /** The commit that last changed the line. */
  commit?: Pick<Commit, "hash" | "subject" | "author" | "at">;
  /** Newest first. */
  tasks: Reason[];
  warnings: string[];
}

/** Which work made a file, a folder or a line, given as `PATH` or `PATH:LINE`. */
export async function why(annals: Annals, place: string): Promise<Why> {
  const [, typed = "", digits] =
    /^(.*?)(?:(?::|#L)(\d+)(?:[:-]L?\d+)?)?$/s.exec(place.trim()) ?? [];
  const model = await annals.model();
  const { repositories, warnings } = await repositoriesOf(annals);
  const found = await historyOf(typed, repositories);
  const path = found?.path ?? pathInside(typed);
  if (!path)
    throw new Error(
      `"${clip(typed, 200)}" is no path in the repository. Give one from its top, such as src/cart.ts.`,
    );
  const unknown = repositories.length > 0 && `Git has no history of "${path}". Check the path.`;

  if (digits === undefined) {
    if (!found)
      warnings.push(
        unknown ||
          "This is from the notes alone, which keep only the most changed files of a large commit.",
      );
    const hashes = new Set(found?.hashes.map(hashKey));
    const touches = (commit: Commit): boolean =>
      hashes.has(hashKey(commit.hash)) || pathsOf(commit).some((one) => liesAt(one, path));
    return { path, tasks: reasonsIn(model, touches), warnings };
  }
  const line = Number(digits);
  if (line < 1) throw new Error("Lines count from 1.");
  if (!found)
    throw new Error(
      unknown || [...warnings, `A line goes through git's blame.`, needsRepository].join(" "),
    );
  const hash = await found.git.code.blame(path, line);
  const [logged] = hash ? await found.git.commits([hash]) : [];
  if (!logged) return { path, line, tasks: [], warnings: ["That line is not committed yet."] };
  if (logged.parents.length === 0 && (await found.git.refs()).isShallow)
    return {
      path,
      line,
      tasks: [],
      warnings: [
        'The line may be older than this shallow clone. "git fetch --unshallow" gets the rest.',
      ],
    };
  const commit = {
    hash: logged.hash.slice(0, hashLength),
    subject: withoutAddresses(logged.message.trim().split("\n", 1).join()),
    author: personIn(logged.author),
    at: instantAt(logged.at),
  };
  const tasks = reasonsIn(model, ({ hash }) => isSameHash(hash, logged.hash));
  return { path, line, commit, tasks, warnings };
}

export function describeWhy({ path, line, commit, tasks }: Why): string {
  if (line === undefined)
    return `${tasks.length > 0 ? count(tasks.length, "task") : "No task on record"} changed ${path}.`;
  if (!commit) return `No commit is known for line ${line} of ${path}.`;
  const untied = tasks.length > 0 ? "" : " No task on record is tied to that commit.";
  return `Line ${line} of ${path} is from ${commit.hash.slice(0, 8)}, “${commit.subject}”, by ${commit.author ?? ""}.${untied}`;
}

/** A path may start at the folder that was named, at the repository's top or at the disk's. */
async function historyOf(
  typed: string,
  repositories: Git[],
): Promise<{ git: Git; path: string; hashes: string[] } | undefined> {
  for (const git of repositories) {
    const top = git.top.replaceAll("\\", "/");
    const paths = isAbsolute(typed)
      ? [folderWithin({ root: top }, typed)]
      : [pathInside(git.prefix + typed), pathInside(typed)];
    for (const path of new Set(paths)) {
      const hashes = path ? await git.code.touching(path).catch(() => []) : [];
      if (path && hashes.length > 0) return { git, path, hashes };
    }
  }
  return undefined;
}

function reasonsIn(model: VaultModel, fits: (commit: Commit) => boolean): Reason[] {
  const reasons = model.tasks.flatMap((note): Reason[] => {
    const { source, id, path, facts } = note;
    const commits = (facts.commits ?? []).filter(fits).reverse();
    if (commits.length === 0) return [];
    const top = model.find(source, model.forestOf(source).rootOf(id)) ?? note;
    const { state, text = "" } = top.root ?? {};
    const accounts = [
      ["narrative", state === "written" && text],
      ["stale narrative", state === "stale" && text],
      ["tracker", outcomeWords(facts)],
    ] as const;
    const [from, account] = accounts.find(([, said]) => said) ?? [];
    return [
      {
        id: annalsIdOf(source, id),
        title: titleOf(facts),
        path,
        completedAt: facts.completedAt,
        release: releaseOf([facts]),
        why: account ? firstSentence(account) : undefined,
        from,
        partOf:
          top === note ? undefined : { id: annalsIdOf(source, top.id), title: titleOf(top.facts) },
        commits: commits.map(({ hash, subject, at, revertedBy }) => ({
          hash,
          subject,
          at,
          revertedBy,
        })),
      },
    ];
  });
  return reasons.sort((a, b) => compareText(b.commits[0]?.at ?? "", a.commits[0]?.at ?? ""));
}

/** What stands beside a task's title. */
export function detailsOf({ id, completedAt, release, commits }: Reason, zone: string): string[] {
  const reverted = commits.every(({ revertedBy }) => revertedBy) && "reverted";
  return [
    id,
    completedAt && dayIn(zone, completedAt),
    release,
    count(commits.length, "commit"),
    reverted,
  ].flatMap((part) => part || []);
}

/** Whose words `why` are. */
export function speakerOf({ from, partOf }: Reason): string {
  return from === "tracker"
    ? "The tracker"
    : partOf
      ? `The ${from ?? ""} of “${partOf.title}”`
      : `Its ${from ?? ""}`;
}
