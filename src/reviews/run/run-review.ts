import { shrinking, type Model } from "../../llm/model";
import { fileNameOf } from "../../markdown/file-name";
import { falsePositive, isOpen, severityRank, type Finding } from "../../tasks/finding";
import { listOf, messageOf } from "../../wording/phrases";
import { checkEvidence, withDowngrade, type CheckedFinding } from "../evidence/check-finding";
import { CitedFiles, type EvidenceSource } from "../evidence/cited-files";
import { verdictFrom } from "../evidence/rules";
import { maxIssues, type Review } from "../review";
import { earlierRounds } from "./earlier-rounds";
import { emptyPatternsNote, patternsIn, patternsNoteName, withPatterns } from "./patterns";
import { authorThatIs, planReferences, referenceFindings, requestOf } from "./plan";
import { citedCode, reviewMessages } from "./prompt";
import { askForReview } from "./reply";
import { reviewNote, type FinishedReview } from "./review-note";
import {
  changesSince,
  failuresInARow,
  maxFailedRounds,
  planMarksOf,
  roundName,
  withEarlierMark,
} from "./rounds";

/** The files of a disk or a vault. Paths have forward slashes. */
export interface ReviewFiles {
  /** The names of the files in a folder, which is "" or ends in a slash. */
  names(folder: string): Promise<string[]>;
  /** Undefined when there is no such file. */
  read(path: string): Promise<string | undefined>;
  /** Rejects when the name is taken. */
  create(path: string, text: string): Promise<void>;
  /** Applies `change` to the file's current text in one step. */
  update(path: string, change: (text: string) => string): Promise<void>;
}

export interface ReviewPorts extends Pick<EvidenceSource, "repository" | "folder"> {
  files: ReviewFiles;
  model: Model;
}

export interface RunOptions {
  planPath: string;
  /** What the plan was asked to achieve. Otherwise the plan's `request` property. */
  request?: string;
  /** Otherwise `Review patterns.md` beside the plan. */
  patternsPath?: string;
  allowSameModel?: boolean;
  /** A person's decision to go on after the third FAIL. */
  anotherRound?: boolean;
  signal?: AbortSignal;
}

export type RunOutcome =
  | { kind: "written"; path: string; review: FinishedReview; patternsFault?: string }
  | { kind: "same-model"; author: string }
  | { kind: "escalated"; lastPath: string };

const maxPlanLength = 200_000;
const maxPatternsGiven = 100;
const leastCode = 1 / 256;
const rankWords = ["CRITICAL", "HIGH", "MEDIUM", "LOW"];

/** Writes the next round beside the plan. When it throws, nothing was written. */
export async function runReview(ports: ReviewPorts, options: RunOptions): Promise<RunOutcome> {
  const { files, model, repository } = ports;
  const plan = {
    name: fileNameOf(options.planPath),
    text: await readPlan(files, options.planPath),
  };
  const folder = options.planPath.slice(0, -plan.name.length);
  const author = options.allowSameModel ? undefined : authorThatIs(model.name, plan);
  if (author) return { kind: "same-model", author };
  const rounds = await earlierRounds(files, folder, plan);
  const last = rounds.at(-1);
  const failures = failuresInARow(rounds);
  if (last && failures >= maxFailedRounds && !options.anotherRound) {
    return { kind: "escalated", lastPath: folder + last.name };
  }

  const cited = new CitedFiles({ repository, folder: ports.folder, plan });
  const references = await planReferences(plan, cited);

  const request = options.request?.trim() || requestOf(plan);
  const patternsPath = options.patternsPath ?? folder + patternsNoteName;
  const patterns = patternsIn((await files.read(patternsPath)) ?? "").slice(-maxPatternsGiven);
  const falsePositives = rounds.flatMap((round) =>
    round.findings.filter(({ status }) => status === falsePositive),
  );
  const previous = last?.findings.filter(isOpen) ?? [];
  // Only the code can give way. A plan that the model cannot read whole gets no verdict.
  const {
    result: { code, reply },
    advice,
  } = await shrinking(leastCode, async (share) => {
    const code = await citedCode(plan, references, cited, share);
    const messages = reviewMessages({ plan, request, code, patterns, previous, falsePositives });
    return { code, reply: await askForReview(model, messages, options.signal) };
  });

  const checked = await checkReply(
    reply,
    referenceFindings(plan, references),
    cited,
    falsePositives,
  );
  const findings = checked.map(({ finding }) => finding);
  const verdict = verdictFrom(findings);
  const review: FinishedReview = {
    planName: plan.name,
    planMarks: planMarksOf(plan.text),
    series: last?.series === plan.name ? undefined : last?.series,
    model: model.name,
    round: (last?.number ?? 0) + 1,
    verdict,
    stated: reply.verdict?.value ?? verdict,
    summary: reply.summary,
    findings: checked.slice(0, maxIssues),
    dropped: findings.slice(maxIssues),
    patterns: reply.patterns,
    previous: last && {
      ...changesSince(last.findings, findings),
      name: last.name,
      round: last.number,
    },
    escalated: verdict === "FAIL" && failures + 1 >= maxFailedRounds,
    caveats: [
      !request && "The original request was not given.",
      !repository && "No repository is set, so no code was shown or checked.",
      code.leftOut.length > 0 &&
        `Not shown to the model, as ignored by git or too much: ${listOf(code.leftOut, 10)}.`,
      ...(advice ? [advice] : []),
    ].filter((caveat) => caveat !== false),
  };
  const path = folder + roundName(plan.name, review.round);
  await files.create(path, reviewNote(review));
  const patternsFault = await collectPatterns(files, patternsPath, reply.patterns).then(
    () => undefined,
    messageOf,
  );
  return { kind: "written", path, review, patternsFault };
}

async function readPlan(files: ReviewFiles, path: string): Promise<string> {
  const text = await files.read(path);
  if (text === undefined) throw new Error(`${path}: There is no such file. Check the path.`);
  if (!text.trim()) throw new Error(`${path}: The plan is empty. Write it first.`);
  if (text.length <= maxPlanLength) return text;
  throw new Error(`${path}: It is longer than the 200 KB that a plan may have. Split it.`);
}

/** Open and severe first, so that the limit drops the lowest. */
async function checkReply(
  reply: Review,
  own: Finding[],
  cited: CitedFiles,
  falsePositives: Finding[],
): Promise<CheckedFinding[]> {
  const claims = [
    ...reply.findings.map(({ finding, citations }, at) => ({
      finding: {
        ...finding,
        id: `A${at + 1}`,
        severity: rankWords[severityRank(finding)] ?? finding.severity,
      },
      citations,
    })),
    ...own.map((finding) => ({ finding, citations: undefined })),
  ];
  const checked: CheckedFinding[] = [];
  for (const { finding, citations } of claims) {
    checked.push(
      withDowngrade(
        await checkEvidence(cited, withEarlierMark(finding, falsePositives), citations),
      ),
    );
  }
  const order = ({ finding }: CheckedFinding): number =>
    severityRank(finding) + (isOpen(finding) ? 0 : 10);
  return checked.sort((a, b) => order(a) - order(b));
}

async function collectPatterns(
  files: ReviewFiles,
  path: string,
  patterns: string[],
): Promise<void> {
  if (patterns.length === 0) return;
  if ((await files.read(path)) === undefined)
    await files.create(path, withPatterns(emptyPatternsNote, patterns));
  else await files.update(path, (note) => withPatterns(note, patterns));
}
