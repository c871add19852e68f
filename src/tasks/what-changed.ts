import { commitsIn, linesIn } from "./evidence";
import type { TaskFacts } from "./task";

/** What a record says came of a task. All that it quotes is the tracker's or git's own text. */
export interface Said {
  from: "close reason" | "final notes" | "pull request" | "commit" | "closing commit";
  /** Markdown where the tracker wrote it, and otherwise plain text. */
  text: string;
  task: TaskFacts;
}

const wordList = (words: string): string =>
  `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;

const plan = new RegExp(
  `^\\W*${wordList(`start(?:ing|ed)? begin(?:ning)? work(?:ing)?_on claim(?:ed|ing) picked_up taking assigned
  (?:i_|we_)?will going_to about_to plan(?:ned|ning)?(?=:|_to) to-?do wip in_progress progress(?=:) next(?=:|_steps?)
  needs?_to should resetting ready_(?:for|to) depends_on blocked_(?:by|on) waiting released_by`)}\\b`,
  "i",
);
const notYet = /\b(?:will|needs? to|should|to be|not yet|cannot|so far|in progress|once|until)\b/i;
const result = new RegExp(
  `^\\W*(?:successfully |fully )?(?!${wordList(`reviewed examined investigated identified reproduced proposed
  expected suggested estimated related deferred discovered observed tried attempted need failed blocked`)}\\b)` +
    `(?:\\w+ed|${wordList("made built wrote rewrote split fixes adds implements")})\\b` +
    `|\\b${wordList("complete completed implemented fixed resolved merged added now done")}\\b`,
  "i",
);
/** Words that say that work ended, and nothing about it. */
const routine = new RegExp(
  `\\b${wordList(`all a the and in on to as by via with of is are was has been already now fully successfully
  done complete[d]? implement(?:ed|ation) fix(?:ed)? resolved finished closed merged? shipped verified reviewed approved
  integrated main master branch deleted commit(?:s|ted)? pr child(?:ren)? (?:sub)?tasks? issues? epic work tests? pass(?:es|ed|ing)?
  acceptance criteria met see parent after landed two three four five six seven eight nine ten`)}\\b|\\S*\\d\\S*`,
  "gi",
);

/**
 * The part of a task's close reason or final notes that tells an outcome. Many trackers keep only
 * running notes, whose last state is often a plan, so those count from their first result on.
 */
export function outcomeWords({ summary = "", noteLabels = [] }: TaskFacts): string | undefined {
  const isRunning =
    !noteLabels.some(isFinalLabel) && noteLabels.some((label) => /notes$/i.test(label));
  if (!isRunning && !plan.test(summary)) return summary || undefined;
  for (const { 0: sentence, index } of summary.matchAll(/\S.*?(?:[.!?;](?=\s)|$)/g)) {
    const isUnderWay = /^\W*\w+ing (?!(?:is |was )?(?:complete|done|now)\b)/i.test(sentence);
    if (result.test(sentence) && !isUnderWay && !plan.test(sentence) && !notYet.test(sentence))
      return summary.slice(index);
  }
  return undefined;
}

function isFinalLabel(label: string): boolean {
  return label === "Close reason" || label === "Final summary";
}

/** False for "Fixed in a1b2c3d" and "All subtasks complete". */
export function saysSomething(words: string): boolean {
  const letters = words.replace(routine, "").replace(/\P{L}/gu, "");
  // Counted in bytes, as a few Chinese characters say as much as many letters.
  return new TextEncoder().encode(letters).length >= 8;
}

/** The best evidence of what a tree changed, its root first. Empty when nothing says. */
export function whatChanged([root, ...subtasks]: readonly TaskFacts[]): Said[] {
  if (!root) return [];
  const own = ownWords(root);
  if (own.length > 0) return own;
  const commits = commitsIn([root, ...subtasks])
    .filter(({ revertedBy }) => !revertedBy)
    .sort((a, b) => linesIn([b]) - linesIn([a]));
  const subjects = [...new Set(commits.map(({ subject }) => withoutIds(subject, root)))].filter(
    saysSomething,
  );
  if (subjects.length > 0) return subjects.map((text) => ({ from: "commit", text, task: root }));
  const below = subtasks.filter(({ state }) => state === "completed").flatMap(ownWords);
  const account = root.inferred?.account ?? "";
  // A tracker's own commits only name the file that they saved.
  const isRoutine = /^(?:create|update|archive|complete) task\b/i.test(account);
  return below.length === 0 && account && !isRoutine
    ? [{ from: "closing commit", text: account, task: root }]
    : below;
}

function ownWords(task: TaskFacts): Said[] {
  const text = outcomeWords(task);
  const from = task.noteLabels?.includes("Close reason") ? "close reason" : "final notes";
  if (text && saysSomething(text)) return [{ from, text: text.replace(/^Summary: /, ""), task }];
  return task.pullTitle ? [{ from: "pull request", text: task.pullTitle, task }] : [];
}

/** `shop-12 - Add refunds` and `Add refunds (shop-12, shop-13)` as `Add refunds`. */
function withoutIds(subject: string, { id }: TaskFacts): string {
  const stem = /^[a-z]\w*(?=-)/i.exec(id)?.[0];
  const ids = String.raw`(?:task|${stem ?? "task"})-[\w.-]+(?:, ?[\w.-]+)*`;
  const around = new RegExp(
    String.raw`^(?:close[sd]? |fix )?${ids}(?::| -) | ?[([]${ids}[)\]]`,
    "gi",
  );
  return subject.replace(around, "").trim();
}
