import { Keymap, MarkdownView, type TFile } from "obsidian";
import * as z from "zod/mini";
import type { Audit, Question } from "../../audits/audit";
import type { Filter } from "../../audits/filter";
import { refuseIfTooLarge } from "../../audits/limits";
import { keyOf, requireByKey } from "../../audits/locate";
import { readAudit } from "../../audits/read/read";
import { applyEdits, type Edit } from "../../markdown/edits";
import { lineNumberAt } from "../../markdown/lines";
import { Announcer } from "../../values/announcer";
import { oncePer } from "../../values/once";
import type { VaultModel } from "../../vault/model";
import type { Context } from "../context";
import { draftOn } from "../drafts";
import { Live } from "../live";
import { openNote } from "../notes/open-note";
import { showCitedLines } from "../repository/cited-lines-dialog";
import { CheckDialog } from "./check-dialog";
import { loadAudit, slugNameOf } from "./files";
import { followWork } from "./follow-work";
import type { Link, Linkable } from "./in-note/cards";
import { everything, select, type Selection } from "./in-note/filters";
import type { Inline } from "./in-note/inline";
import { taskIdsOf } from "./in-note/task-ids";
import { askIfLinked } from "./linked-folder";
import { detoursFrom } from "./session/detours";
import { SessionDialog } from "./session/session-dialog";
import { writePlan } from "./write-plan";

const reasonsSchema = z.record(z.string(), z.string());

/** What can be done with an audit, whether a command asks or a button in the note. */
export class Audits implements Inline {
  readonly changed = new Announcer();
  readonly attempt: Context["attempt"];
  readonly linkable: () => Linkable;
  readonly workOf: Inline["workOf"];
  private readonly selections = new WeakMap<TFile, Selection>();

  constructor(private readonly context: Context) {
    const { annals, repository, attempt } = context;
    const idsOf = oncePer(({ notes }: VaultModel) => taskIdsOf(notes));
    const ids = new Live(context, async () => idsOf(await annals.model()));
    let isWatched: unknown;
    this.attempt = attempt;
    this.linkable = () => {
      // No id is looked for until an audit is shown.
      isWatched ??= ids.watch(() => this.changed.announce());
      return { code: repository.path !== undefined, ids: ids.current ?? new Map() };
    };
    this.workOf = followWork(context, () => this.changed.announce());
    repository.changed.listen(() => this.changed.announce());
  }

  selectionOf(path: string): Selection {
    const file = this.context.app.vault.getFileByPath(path);
    return (file && this.selections.get(file)) ?? everything;
  }

  filter(path: string, filter: Filter): void {
    this.withFile(path, async (file) => {
      this.selections.set(file, select(await loadAudit(this.context, file), filter));
      this.changed.announce();
      // Reading view remembers each section's height, and must learn which have none now.
      for (const { view } of this.context.app.workspace.getLeavesOfType("markdown")) {
        if (view instanceof MarkdownView && view.file === file) view.previewMode.rerender(true);
      }
    });
  }

  openSession(path: string, at?: Question): void {
    const { context } = this;
    this.withFile(path, async (file) => {
      const audit = await loadAudit(context, file);
      const dialog = new SessionDialog(context.app, {
        path,
        audit,
        at: at && requireByKey(audit, keyOf(at)),
        update: (change) => this.update(file.path, change),
        reasons: draftOn(context.device, `audit:${path}`, reasonsSchema),
        detours: detoursFrom(context, file),
        linkable: this.linkable,
        openLink: (link, event) => this.openLink(link, event),
        plan: () => this.plan(file.path),
        show: context.show,
      });
      context.show(dialog);
    });
  }

  check(path: string): void {
    const { app, vault, show } = this.context;
    this.withFile(path, async (file) => {
      refuseIfTooLarge(file.stat.size);
      const dialog = new CheckDialog(app, {
        text: await vault.read(path),
        name: slugNameOf(app, file),
        update: (change) => this.update(file.path, change),
        goTo: (line) =>
          this.attempt(() =>
            app.workspace.getLeaf().openFile(file, { eState: { line: line - 1 } }),
          ),
      });
      show(dialog);
    });
  }

  plan(path: string, partial = false): void {
    const remedies = {
      answer: () => this.openSession(path),
      check: () => this.check(path),
      planPartly: () => this.plan(path, true),
    };
    this.withFile(path, (file) => writePlan(this.context, file, remedies, partial));
  }

  openLink(link: Link, event: UIEvent): void {
    if ("code" in link) {
      showCitedLines(this.context, link.code);
      return;
    }
    const { app } = this.context;
    const pane = Keymap.isModEvent(event as MouseEvent);
    const { path, finding } = link.note;
    this.withFile(path, async (file) => {
      const text = finding ? await app.vault.cachedRead(file) : "";
      const at = finding ? text.indexOf(finding) : -1;
      const eState = at < 0 ? undefined : { line: lineNumberAt(text, at) - 1 };
      await app.workspace.getLeaf(pane).openFile(file, { eState });
    });
  }

  openAt(path: string, line: number | undefined, event: UIEvent): void {
    const state = line ? { eState: { line: line - 1 } } : undefined;
    const pane = Keymap.isModEvent(event as MouseEvent);
    this.attempt(() => openNote(this.context.app, path, pane, state));
  }

  edit(path: string, editsFor: (audit: Audit) => Edit[]): Promise<void> {
    return this.update(path, (text) => applyEdits(text, editsFor(readAudit(text))));
  }

  private async update(path: string, change: (text: string) => string): Promise<void> {
    await askIfLinked(this.context, path);
    await this.context.vault.update(path, change);
  }

  private withFile(path: string, work: (file: TFile) => unknown): void {
    this.attempt(() => {
      const file = this.context.app.vault.getFileByPath(path);
      if (!file) throw new Error(`"${path}" has been moved or deleted.`);
      return work(file);
    });
  }
}
