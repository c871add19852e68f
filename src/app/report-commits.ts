import { personIn } from "../git/message";
import type { ChangedFile, LoggedCommit, Refs } from "../git/port";
import { liesIn, readPeriod } from "../history/period";
import type { WantedReport } from "../history/report/note";
import { tagsOf, unreleased, type ReportScope, type TagTimes } from "../history/report/scope";
import { hashKey } from "../tasks/evidence";
import { instantAt } from "../tasks/time";
import { compareText } from "../values/order";
import { VaultModel } from "../vault/model";
import { withoutAddresses } from "../wording/addresses";
import { clip } from "../wording/phrases";
import { didYouMean } from "../wording/spelling";
import { Annals } from "./annals";
import { repositoriesOf } from "./commits";

/** Trackers whose files git does not pass over by itself. */
const trackerFile = /(?:^|\/)(?:\.?backlog\/|tasks\/(?:tasks\.json|task_\d+\.\w+)$)/;

/**
 * What git adds to a report. Undefined without a repository, and for a milestone, which has no
 * commits of its own. Throws when no repository has a range's tags.
 */
export async function gitOn(
  annals: Annals,
  { kind, value }: ReportScope,
  model: VaultModel,
): Promise<WantedReport["git"]> {
  const { repositories } =
    kind === "milestone" ? { repositories: [] } : await repositoriesOf(annals);
  const period = kind === "period" ? readPeriod(value, model.zone) : undefined;
  const listed = model.tasks.flatMap(({ facts }) => facts.commits ?? []);
  const hashes = new Set(
    listed.flatMap(({ hash, revertedBy = hash }) => [hash, revertedBy].map(hashKey)),
  );
  // A rebase or a cherry-pick keeps a commit's author and time, and changes its hash.
  const origins = new Set(listed.map(({ at, author }) => `${at} ${author}`));
  const isTied = ({ hash, at, landedAt, author }: LoggedCommit): boolean =>
    hashes.has(hashKey(hash)) ||
    (at !== landedAt && origins.has(`${instantAt(at)} ${personIn(author)}`));
  const folder = `${annals.setup.settings().folder}/`;
  const isCode = ({ path }: ChangedFile): boolean =>
    !trackerFile.test(path) && !`/${path}`.includes(`/${folder}`);
  let found: WantedReport["git"];
  let problem: Error | undefined;
  for (const git of repositories) {
    const refs = await git.refs();
    const span = period ? undefined : spanOfTags(value, refs);
    // A shallow clone cannot tell that a commit is missing.
    if (refs.isShallow) continue;
    if (span instanceof Error) {
      problem = span;
      continue;
    }
    const log = await git.log(span?.tips ?? refs.tips, span?.known ?? [], period?.from);
    const loose = log.filter(
      (commit) =>
        commit.parents.length < 2 &&
        !isTied(commit) &&
        (!period || liesIn(period, commit.landedAt)),
    );
    const changes = await git.changes(
      loose.map(({ hash }) => hash),
      [],
    );
    const commits = loose.flatMap(({ hash, message }) => {
      const files = changes.get(hash)?.filter(isCode) ?? [];
      const lines = files.reduce((sum, { added, removed }) => sum + added + removed, 0);
      return files.length > 0
        ? { hash, subject: clip(withoutAddresses(message.trim().split("\n")[0] ?? ""), 120), lines }
        : [];
    });
    found = {
      commits: [...(found?.commits ?? []), ...commits],
      tagTimes: found?.tagTimes ?? span?.times,
    };
  }
  if (!found && problem) throw problem;
  found?.commits.sort((a, b) => b.lines - a.lines || compareText(a.hash, b.hash));
  return found;
}

/** The latest that a date can be, as JSON has no infinity. */
const never = 8.64e15;

function spanOfTags(
  range: string,
  { tags, tips }: Refs,
): { tips: string[]; known: string[]; times: TagTimes } | Error {
  const names = tagsOf(range);
  const [from, to] = names.map((wanted) => tags.find(({ name }) => name === wanted));
  if (from && (to || names[1] === unreleased))
    return {
      tips: to ? [to.commit] : tips,
      known: [from.commit],
      times: [from.at, to?.at ?? never],
    };
  const missing = names[from ? 1 : 0];
  return new Error(
    `The repository has no tag "${missing}".${
      didYouMean(
        missing,
        tags.map(({ name }) => name),
      ) || ' "git fetch --tags" may bring it.'
    }`,
  );
}
