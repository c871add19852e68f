import { isAudit } from "../audits/audit";
import { isPlan } from "../audits/plan/check";
import { planTasks, type TaskDraft } from "../audits/tasks/drafts";
import { backlogFile, idPrefix, withTasks, type TaskForm } from "../audits/tasks/forms";
import { originKey, originsIn } from "../audits/tasks/origin";
import type { Vault } from "../vault/ports";
import { count, listOf } from "../wording/phrases";

/** Where the tasks go: the vault in the plugin, and any folder for the command. */
export interface TaskFiles extends Pick<Vault, "create" | "update"> {
  /** Undefined when there is no such file. */
  read: (path: string) => Promise<string | undefined>;
  /** The names of a folder's files. None when it is missing. */
  list: (folder: string) => Promise<string[]>;
}

export interface TasksRequest {
  plan: string;
  /** Makes a slug for a plan that has none. */
  name: string;
  form: TaskForm;
  /** A file, or a folder for Backlog.md. It has forward slashes. */
  out: string;
  prefix?: string;
  /** The least number that a Backlog.md task may get. */
  first?: number;
  /** The packages that have a task in a tracker. */
  tracked?: ReadonlySet<string>;
}

/** Each is a list of packages' names. */
export interface WrittenTasks {
  written: string[];
  /** They have a task, in the output or in a tracker. */
  existing: string[];
  /** Struck out, or no longer planned. */
  leftOut: string[];
}

/** Only adds: a task that is there stays as it is, whatever its package says now. */
export async function writeTasks(files: TaskFiles, request: TasksRequest): Promise<WrittenTasks> {
  const { form, out, prefix, tracked } = request;
  if (prefix !== undefined && !idPrefix.test(prefix))
    throw new Error(`"${prefix}" cannot begin an id. Give letters and digits, such as "shop".`);
  if (/(?:^|\/)(?:\.beads\/|\.?backlog\/(?:tasks|drafts|completed|archive)\b)/.test(out))
    throw trackersOwn(out);
  const { drafts, off } = planTasks(request.plan, request.name);
  const missingFrom = (text: string): TaskDraft[] => {
    const present = new Set(originsIn(text).map(originKey));
    return drafts.filter(
      ({ origin }) => !present.has(originKey(origin)) && !tracked?.has(origin.package),
    );
  };

  let missing: TaskDraft[] = [];
  if (form === "backlog") {
    const board = await tasksIn(files, out);
    missing = missingFrom(board.text);
    const first = Math.max(request.first ?? 1, board.highest + 1);
    for (const [at, draft] of missing.entries()) {
      const { name, text } = backlogFile(draft, `${prefix ?? board.prefix}-${first + at}`);
      await files.create(`${out}/${name}`, text);
    }
  } else {
    const extend = (text: string): string => {
      if (isPlan(text) || isAudit(out))
        throw new Error(`"${out}" is a plan or an audit. Name another file for the tasks.`);
      return withTasks(form, text, (missing = missingFrom(text)), prefix);
    };
    if ((await files.read(out)) !== undefined) await files.update(out, extend);
    else {
      const text = extend("");
      if (text) await files.create(out, text);
    }
  }
  const names = (some: TaskDraft[]): string[] => some.map(({ origin }) => origin.package);
  const isNew = new Set(missing);
  const existing = names(drafts.filter((draft) => !isNew.has(draft)));
  return { written: names(missing), existing, leftOut: off };
}

/** What earlier runs wrote. A folder with other tasks is a tracker's own, whatever its name. */
async function tasksIn(
  files: TaskFiles,
  out: string,
): Promise<{ text: string; highest: number; prefix: string }> {
  const board = { text: "", highest: 0, prefix: "task" };
  for (const name of await files.list(out)) {
    const [, prefix = "", number] = /^(\p{L}+)-(\d{1,9})\b.*\.md$/u.exec(name) ?? [];
    if (!number) continue;
    const text = (await files.read(`${out}/${name}`)) ?? "";
    if (originsIn(text).length === 0) throw trackersOwn(out);
    board.text += text;
    if (Number(number) > board.highest) Object.assign(board, { highest: Number(number), prefix });
  }
  return board;
}

function trackersOwn(out: string): Error {
  return new Error(
    `"${out}" belongs to a tracker, and a tracker is only read. Write the tasks elsewhere, and import them yourself.`,
  );
}

/** What was done, and the next step. */
export function describeTasks(
  { written, existing, leftOut }: WrittenTasks,
  { form, out }: Pick<TasksRequest, "form" | "out">,
): string {
  const next = {
    beads: 'Import it with "bd import", which overwrites any issue that it has imported before.',
    backlog: 'Copy the files into the project\'s "backlog/tasks".',
    csv: "Import it, and keep each description's first line.",
    markdown: "",
  }[form];
  return [
    written.length > 0 ? `Wrote ${count(written.length, "task")} to "${out}".` : "No new tasks.",
    existing.length > 0 && `${count(existing.length, "package has", "packages have")} one already.`,
    leftOut.length > 0 && `Struck out or no longer planned: ${listOf(leftOut, 10)}.`,
    written.length > 0 && next,
  ]
    .filter(Boolean)
    .join(" ");
}
