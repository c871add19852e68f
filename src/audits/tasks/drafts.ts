import { withoutControls } from "../../markdown/escape";
import { replaceVaultLinks } from "../../markdown/links";
import { readProperties } from "../../markdown/properties";
import { groupBy } from "../../values/groups";
import { AuditError } from "../audit";
import { digestOf } from "../digest";
import { withoutComments } from "../labels";
import { isPlan } from "../plan/check";
import { packagesIn, questionLinkOf } from "../plan/packages";
import { propertyOf, slugOf } from "../properties";
import { originKey, originLine, planDay, slugWord, type Origin } from "./origin";

/** A work package as a task, for any tracker. Its texts are Markdown. */
export interface TaskDraft {
  origin: Origin;
  /** The same on every run. */
  id: string;
  title: string;
  /** Begins with the origin's line. */
  description: string;
  isBug: boolean;
}

/** From the plan as people have edited it. `off` names the packages that are struck out or retired. */
export function planTasks(saved: string, name: string): { drafts: TaskDraft[]; off: string[] } {
  const plan = withoutControls(saved);
  const packages = packagesIn(plan);
  if (packages.length === 0) {
    throw new AuditError(
      isPlan(plan)
        ? 'It has no work packages. Give a question the verdict "bug" or "approved improvement", and write the plan again.'
        : 'It is not a plan: no heading begins with a name such as "WP01". Write the audit\'s plan first, and name that.',
    );
  }
  const [twin] = [...groupBy(packages, ({ id }) => id).values()].flatMap((same) => same.slice(1));
  if (twin) throw new AuditError(`Line ${twin.line} has a second ${twin.id}. Rename one of them.`);

  const properties = readProperties(plan);
  const slug = slugWord(slugOf({ properties }, name));
  const day = planDay(propertyOf({ properties }, "created"));
  const wanted = packages.filter(({ isOff }) => !isOff);
  const drafts = wanted.map((one): TaskDraft => {
    const origin = { question: questionLinkOf(one)?.id, package: one.id, slug, day };
    // A link into the vault leads nowhere in a tracker, and comments are private.
    const body = replaceVaultLinks(withoutComments(one.body), (_target, label) => label);
    return {
      origin,
      id: digestOf(originKey(origin).repeat(2)),
      title: one.title || one.id,
      description: `${originLine(origin)}\n\n${body.trim()}`.trim(),
      isBug: /^\W*Bug\b/.test(body),
    };
  });
  return { drafts, off: packages.filter(({ isOff }) => isOff).map(({ id }) => id) };
}
