import { Modal, SecretComponent, Setting, type App } from "obsidian";
import * as z from "zod/mini";
import type { Extras, SourceKind } from "../../sources/source";
import { sourceNameSchema, type SourceSettings } from "../../sync/settings";
import { addField, addMenu, DialogFooter } from "../dialogs";
import type { Draft } from "../drafts";

export const sourceDraftSchema = z.object({
  kind: z.string(),
  name: z.string(),
  where: z.string(),
});
type Fields = z.infer<typeof sourceDraftSchema>;

export interface SourceForm {
  /** Absent for a new source. */
  existing?: SourceSettings;
  kinds: readonly SourceKind[];
  takenNames: string[];
  draft: Draft<Fields>;
  /** The secret that was chosen for an address on this device. */
  secretFor: (source: SourceSettings) => string | undefined;
  test: (source: SourceSettings, secretId: string | undefined) => Promise<string>;
  save: (source: SourceSettings, secretId: string | undefined) => Promise<void>;
}

const extraSettings = [
  [
    "cost",
    "Read costs",
    "For the week and project pages. One more request for each finished task.",
  ],
  [
    "journals",
    "Read journals",
    "Adds the agents' entries to each task's note, but no private ones.",
  ],
] as const;

export class SourceDialog extends Modal {
  private readonly extras: Extras = {};
  private readonly fields: Fields;
  /** Set once the user has touched the token field. */
  private picked: { secretId: string | undefined } | undefined;

  constructor(
    app: App,
    private readonly form: SourceForm,
  ) {
    super(app);
    const { kind = form.kinds[0]?.id ?? "", name = "", where = "" } = form.existing ?? {};
    this.fields = form.draft.load() ?? { kind, name, where };
  }

  override onOpen(): void {
    const { existing, kinds, draft, test, save } = this.form;
    this.setTitle(existing ? `Edit source “${existing.name}”` : "Add a source");
    this.modalEl.addClass("annals-source-dialog");
    if (!existing) {
      addMenu(
        this.contentEl,
        "Tracker",
        kinds.map(({ id, label }) => [id, label]),
      )
        .setValue(this.fields.kind)
        .onChange((kind) => {
          this.change({ kind });
          this.picked = undefined;
          this.drawFields(fieldsEl);
          footer.say("");
        });
    }
    const fieldsEl = this.contentEl.createDiv("annals-source-fields");
    this.drawFields(fieldsEl);

    const footer = new DialogFooter(this.contentEl);
    footer.add("Test connection", async () => {
      footer.say("Connecting…");
      footer.say(await test(this.source(), this.secretId()), "good");
    });
    const submit = async (): Promise<void> => {
      await save(this.named(), this.secretId());
      draft.clear();
      this.close();
    };
    footer.add(existing ? "Save" : "Add source", submit).setCta();
    fieldsEl.addEventListener("keydown", (event) => {
      const isInField = fieldsEl.doc.activeElement?.matches('input[type="text"]');
      if (event.key === "Enter" && !event.isComposing && isInField) void footer.run(submit);
    });
  }

  private drawFields(parent: HTMLElement): void {
    parent.empty();
    const kind = this.form.kinds.find(({ id }) => id === this.fields.kind);
    let secret: SecretComponent | undefined;
    if (kind && kind.address.type !== "none") {
      const { type, help, example } = kind.address;
      const [label, note] =
        type === "url" ? ["Address", ""] : ["Path", " A relative path starts at the vault."];
      addField(parent, label, help + note)
        .setPlaceholder(example)
        .setValue(this.fields.where)
        .onChange((where) => {
          this.change({ where });
          secret?.setValue(this.secretId() ?? "");
        })
        .inputEl.setAttr("autocapitalize", "off");
    }
    if (kind?.tokenVariable) {
      new Setting(parent)
        .setName("Token")
        .setDesc("If the tracker needs one. It stays on this device, and is only for this address.")
        .addComponent((el) => {
          secret = new SecretComponent(this.app, el).setValue(this.secretId() ?? "");
          return secret.onChange((id) => (this.picked = { secretId: id?.length ? id : undefined }));
        });
    }
    for (const [key, name, description] of kind?.hasExtras ? extraSettings : []) {
      new Setting(parent)
        .setName(name)
        .setDesc(description)
        .addToggle((toggle) =>
          toggle
            .setValue(this.source()[key] ?? false)
            .onChange((on) => (this.extras[key] = on || undefined)),
        );
    }
    if (this.form.existing) return;
    addField(parent, "Name", "Part of each note's ID, so it cannot be changed later.")
      .setPlaceholder(this.fields.kind)
      .setValue(this.fields.name)
      .onChange((name) => this.change({ name }))
      .inputEl.setAttr("autocapitalize", "off");
  }

  private change(fields: Partial<Fields>): void {
    this.form.draft.save(Object.assign(this.fields, fields));
  }

  private source(): SourceSettings {
    const { kind, name, where } = this.fields;
    const hasAddress = this.form.kinds.find(({ id }) => id === kind)?.address.type !== "none";
    return {
      ...this.form.existing,
      ...this.picked,
      ...this.extras,
      kind,
      name: name.trim() || kind,
      // Windows puts quotes around a copied path.
      where: hasAddress ? where.trim().replace(/^"(.*)"$/, "$1") : "",
    };
  }

  private named(): SourceSettings {
    const source = this.source();
    const problem = sourceNameSchema.safeParse(source.name).error?.issues[0]?.message;
    if (problem) throw new Error(problem);
    if (this.form.takenNames.some((name) => name.toLowerCase() === source.name.toLowerCase())) {
      throw new Error(
        `There is already a source named "${source.name}". Give this one another name.`,
      );
    }
    return source;
  }

  private secretId(): string | undefined {
    return this.picked ? this.picked.secretId : this.form.secretFor(this.source());
  }
}
