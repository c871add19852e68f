import type { AuditStatus } from "../../../app/audit-status";
import type { Audit, Question } from "../../../audits/audit";
import { remediesOf, type Problem } from "../../../audits/check";
import type { Filter } from "../../../audits/filter";
import { problemsToShow } from "../../../audits/repair";
import type { Edit } from "../../../markdown/edits";
import type { Announcer } from "../../../values/announcer";
import type { Link, Linkable } from "./cards";
import type { Selection } from "./filters";

/** What Live Preview and Reading view need from the rest of the plugin. */
export interface Inline {
  /** Says that a filter, or what can be linked, has changed. */
  changed: Announcer;
  linkable: () => Linkable;
  /** Undefined until the vault has been read. */
  workOf: (path: string) => AuditStatus | undefined;
  openAt: (path: string, line: number | undefined, event: UIEvent) => void;
  selectionOf: (path: string) => Selection;
  filter: (path: string, filter: Filter) => void;
  openSession: (path: string, at?: Question) => void;
  check: (path: string) => void;
  plan: (path: string) => void;
  openLink: (link: Link, event: UIEvent) => void;
  /** Shows why the work failed, if it does. */
  attempt: (work: () => unknown) => void;
  /** Applies edits worked out from the note as it is at that moment. */
  edit: (path: string, editsFor: (audit: Audit) => Edit[]) => Promise<void>;
}

/** The fix of a problem that was seen earlier, against the audit as it is now. */
export function editsToFix(audit: Audit, seen: Problem, label: string): Edit[] {
  const alike = problemsToShow(audit).filter(({ fix, message }) => fix ?? message === seen.message);
  const fix = [...alike.filter(({ line }) => line === seen.line), ...alike]
    .flatMap(remediesOf)
    .find((remedy) => remedy.label === label);
  if (!fix) throw new Error("The note has changed, and that fix no longer applies.");
  return fix.edits;
}
