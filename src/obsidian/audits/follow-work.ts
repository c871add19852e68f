import { MarkdownView } from "obsidian";
import { auditStatuses, type AuditStatus, type Statuses } from "../../app/audit-status";
import { isSame } from "../../values/equality";
import type { Context } from "../context";
import { Live } from "../live";
import { isAuditFile } from "./files";

/** The work on an audit's questions, as last known. It is kept fresh only while an audit is open. */
export function followWork(
  context: Context,
  changed: () => void,
): (path: string) => AuditStatus | undefined {
  const { app, annals, registry } = context;
  const live: Live<Statuses> = new Live(context, async () => {
    const [known, fresh] = [live.current, await auditStatuses(annals)];
    const flat = ({ audits, warnings }: Statuses): unknown => [[...audits], warnings];
    return known && isSame(flat(known), flat(fresh)) ? known : fresh;
  });
  let stop: (() => void) | undefined;
  // An open task has no note, so no file tells of it.
  annals.hasRead.listen(() => live.touch());
  const showsAudit = (): boolean =>
    app.workspace
      .getLeavesOfType("markdown")
      .some(({ view }) => view instanceof MarkdownView && isAuditFile(app, view.file));
  registry.registerEvent(
    app.workspace.on("file-open", () => {
      if (!stop || showsAudit()) return;
      stop();
      stop = undefined;
    }),
  );
  return (path) => {
    stop ??= live.watch(changed);
    const work = live.current?.audits.get(path);
    return work && { ...work, warnings: live.current?.warnings ?? [] };
  };
}
