import { existsSync } from "node:fs";
import { readdir, realpath } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { auditStatus, auditStatuses, trackedPackages } from "../../app/audit-status";
import { describeTasks, writeTasks, type TaskFiles } from "../../app/audit-tasks";
import { isPlan } from "../../audits/plan/check";
import { planTasks } from "../../audits/tasks/drafts";
import type { TaskForm } from "../../audits/tasks/forms";
import { fixedLine, remarkOn } from "../../history/trace/work";
import { vaultLinkTargets } from "../../markdown/links";
import { isMissing } from "../../node/file-errors";
import { updateTextFile } from "../../node/text-file";
import { clip } from "../../wording/phrases";
import { openVault, type VaultOptions } from "../options/open-vault";
import { warn, type Result } from "../terminal";
import {
  about,
  createFile,
  folderName,
  loadAudit,
  readIfPresent,
  readInput,
  warnOfUnread,
} from "./files";

export interface TasksOptions extends VaultOptions {
  format: TaskForm;
  out: string;
  prefix?: string;
  first?: number;
}

const slashed = (path: string): string => path.split(sep).join("/");

const diskFiles: TaskFiles = {
  read: readIfPresent,
  create: createFile,
  update: (path, change) => about(path, () => updateTextFile(path, change)),
  list: (folder) =>
    about(folder, () =>
      readdir(folder).catch((error: unknown) => {
        if (isMissing(error)) return [];
        throw error;
      }),
    ),
};

export async function tasks(file: string, options: TasksOptions): Promise<Result> {
  const plan = await readInput(file);
  const { format: form, prefix, first } = options;
  const out = slashed(options.out).replace(/(.)\/$/, "$1");
  const name = folderName(file);
  await about(file, () => planTasks(plan, name));
  let tracked: Set<string> | undefined;
  if (options.vault !== undefined) {
    const { annals, root } = await openVault(options);
    const [source = ""] = vaultLinkTargets(/^\*\*Source\b.*/m.exec(plan)?.[0] ?? "");
    const texts = await textsOf(root, [file, ...(source ? [join(dirname(file), source)] : [])]);
    const statuses = await auditStatuses(annals, texts);
    statuses.warnings.forEach(warn);
    tracked = trackedPackages(statuses, await pathIn(root, file));
  }
  const result = await writeTasks(diskFiles, { plan, name, form, out, prefix, first, tracked });
  return {
    text: describeTasks(result, { form, out }),
    json: { file: out, format: form, ...result },
  };
}

export async function status(
  given: string,
  options: VaultOptions & { plan?: string },
): Promise<Result> {
  const { annals, root } = await openVault(options);
  const file = existsSync(given) || !existsSync(join(root, given)) ? given : join(root, given);
  const audit = await loadAudit(file);
  if (options.plan !== undefined && !isPlan(await readInput(options.plan)))
    throw new Error(
      `${options.plan}: It is not a plan. Name the one that "annals audit plan" wrote.`,
    );
  const texts = await textsOf(root, [file, options.plan ?? join(dirname(file), "plan.md")]);
  const work = await auditStatus(annals, await pathIn(root, file), texts);
  work.warnings.forEach(warn);
  warnOfUnread(file, audit);
  const width = work.questions.reduce((most, { id }) => Math.max(most, id.length), 0);
  const lines = work.questions.flatMap(({ id, title, work: state, packages, tasks: own }) => {
    const names = packages.map((one) => ` (${one.id})`).join("");
    const below = own.flatMap((task) => [
      `${task.id}, ${remarkOn(task)}: ${clip(task.title, 60)}`,
      ...(task.narrative ? [`  ${clip(task.narrative, 100)}`] : []),
    ]);
    return [
      `${id.padEnd(width)}  ${state.padEnd(7)}  ${clip(title, 70)}${names}`,
      ...below.map((line) => " ".repeat(width + 11) + line),
    ];
  });
  return { text: `${lines.join("\n")}\n\n${fixedLine(work)}.`, json: work };
}

/** An audit often lies with its code, outside the vault. It then goes by its whole path. */
async function pathIn(root: string, file: string): Promise<string> {
  const whole = await realpath(resolve(file));
  const inside = relative(await realpath(root), whole);
  return slashed(inside.startsWith(`..${sep}`) || isAbsolute(inside) ? whole : inside);
}

async function textsOf(root: string, files: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const file of files) {
    const text = await readIfPresent(file);
    if (text !== undefined) texts.set(await pathIn(root, file), text);
  }
  return texts;
}
