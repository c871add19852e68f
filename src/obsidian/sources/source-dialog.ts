import { Modal, SecretComponent, Setting, type App, type ToggleComponent } from "obsidian";
import * as z from "zod/mini";
import type { Extras, SourceFiles, SourceKind } from "../../sources/source";
import { statusMapFrom } from "../../sources/statuses";
import { sourceNameSchema, type SourceSettings } from "../../sync/settings";
import { addField, addMenu, DialogFooter } from "../dialogs";
import type { Draft } from "../drafts";
import { suggestPaths } from "../path-suggest";
import type { Grants } from "./connections";
import { TableFields } from "./table-fields";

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
  draft?: Draft<Fields>;
  /** Whether this device can run a tracker's own program. */
  canRun: boolean;
  /** To suggest paths from. */
  files: SourceFiles;
  grantsFor: (source: SourceSettings) => Grants;
  test: (source: SourceSettings, grants: Grants) => Promise<string>;
  save: (source: SourceSettings, grants: Grants) => Promise<void>;
}

const statusExample = "Shipped = completed\nNot needed = cancelled";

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
  private readonly extras: Extras & Pick<SourceSettings, "git"> = {};
  private readonly fields: Fields;
  /** Each key is set once the user has touched its field. */
  private picked: Grants = {};
  private statusLines: string;
  private groupTypes: string;
  private readonly table: TableFields;

  constructor(
    app: App,
    private readonly form: SourceForm,
  ) {
    super(app);
    const { kind = form.kinds[0]?.id ?? "", name = "", where = "" } = form.existing ?? {};
    this.fields = form.draft?.load() ?? { kind, name, where };
    this.table = new TableFields(form.existing);
    this.groupTypes = form.existing?.groupTypes?.join(", ") ?? "";
    this.statusLines = Object.entries(form.existing?.statuses ?? {})
      .map((entry) => entry.join(" = "))
      .join("\n");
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
          // Another tracker's address would take the place of the usual one, and get its token.
          if (this.kind()?.address.usual) this.change({ where: "" });
          this.picked = {};
          this.drawFields(fieldsEl);
          footer.say("");
        });
    }
    const fieldsEl = this.contentEl.createDiv("annals-source-fields");
    this.drawFields(fieldsEl);

    const footer = new DialogFooter(this.contentEl);
    footer.add("Test connection", async () => {
      footer.say("Connecting…");
      footer.say(await test(this.mapped(), this.grants()), "good");
    });
    const submit = async (): Promise<void> => {
      await save(this.named(), this.grants());
      draft?.clear();
      this.close();
    };
    footer.add(existing ? "Save" : "Add source", submit).setCta();
    footer.addClose("Cancel", this).buttonEl.addEventListener("click", () => draft?.clear());
    fieldsEl.addEventListener("keydown", (event) => {
      const isInField = fieldsEl.doc.activeElement?.matches('input[type="text"]');
      if (event.key === "Enter" && !event.isComposing && isInField) void footer.run(submit);
    });
  }

  private drawFields(parent: HTMLElement): void {
    parent.empty();
    const kind = this.kind();
    let secret: SecretComponent | undefined;
    let runs: ToggleComponent | undefined;
    if (kind && kind.address.type !== "none") {
      const { type, help, example } = kind.address;
      const [label, note] =
        type === "url" ? ["Address", ""] : ["Path", " A relative path starts at the vault."];
      const { inputEl } = addField(parent, label, help + note)
        .setPlaceholder(example)
        .setValue(this.fields.where)
        .onChange((where) => {
          this.change({ where });
          secret?.setValue(this.grants().secretId ?? "");
          // Allowed for one folder is not allowed for the next.
          delete this.picked.runs;
          runs?.setValue(this.grants().runs ?? false);
        });
      inputEl.setAttr("autocapitalize", "off");
      if (kind.isInVault) suggestPaths(this.app, inputEl, "folders");
      else if (type === "path")
        suggestPaths(this.app, inputEl, "files and folders", this.form.files);
    }
    if (kind?.tokenVariable) {
      new Setting(parent)
        .setName("Token")
        .setDesc(
          `${kind.tokenHelp ?? "If the tracker needs one."} It stays on this device, and is only for this address.`,
        )
        .addComponent((el) => {
          secret = new SecretComponent(this.app, el).setValue(this.grants().secretId ?? "");
          return secret.onChange((id) => (this.picked.secretId = id?.length ? id : undefined));
        });
    }
    if (kind?.hasColumns) this.table.draw(parent);
    if (kind?.hasProgram && this.form.canRun) {
      new Setting(parent)
        .setName("Run bd for fresh data")
        .setDesc(
          "The export file can miss the last changes. This runs “bd export” in that folder at each check, on this device only, and leaves the file as it is.",
        )
        .addToggle((toggle) => {
          runs = toggle.setValue(this.grants().runs ?? false);
          toggle.onChange((on) => (this.picked.runs = on));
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
    if (kind && kind.address.type !== "none" && !kind.isInVault) {
      new Setting(parent)
        .setName("Read Git")
        .setDesc(
          "Adds commits, releases and missing dates, from the repository that the tracker lies in or the one in the settings.",
        )
        .addToggle((toggle) =>
          toggle
            .setValue(this.source().git ?? true)
            .onChange((on) => (this.extras.git = on ? undefined : false)),
        );
    }
    new Setting(parent)
      .setName("Statuses")
      .setDesc(
        "Optional. If a status is read wrongly, say whether it means completed, cancelled or open.",
      )
      .addTextArea((area) =>
        area
          .setPlaceholder(statusExample)
          .setValue(this.statusLines)
          .onChange((lines) => (this.statusLines = lines))
          .inputEl.setAttrs({ "aria-label": "Statuses", rows: 3 }),
      );
    if (!kind?.isInVault)
      addField(
        parent,
        "Types that only group work",
        "Optional. The children of such a task count as roots, even while it stays open.",
      )
        .setPlaceholder("Epic, initiative")
        .setValue(this.groupTypes)
        .onChange((types) => (this.groupTypes = types));
    const about = this.form.existing
      ? "A new name goes into the ID of each of its notes. The old IDs still find them."
      : "The first part of each note's ID.";
    addField(parent, "Name", about)
      .setPlaceholder(this.fields.kind)
      .setValue(this.fields.name)
      .onChange((name) => this.change({ name }))
      .inputEl.setAttr("autocapitalize", "off");
  }

  private kind(): SourceKind | undefined {
    return this.form.kinds.find(({ id }) => id === this.fields.kind);
  }

  private change(fields: Partial<Fields>): void {
    Object.assign(this.fields, fields);
    this.form.draft?.save(this.fields);
  }

  private source(): SourceSettings {
    const { kind, name, where } = this.fields;
    const { address, isInVault } = this.kind() ?? {};
    const { type, usual = isInVault ? "." : "" } = address ?? {};
    return {
      ...this.form.existing,
      ...("secretId" in this.picked && { secretId: this.picked.secretId }),
      ...this.extras,
      kind,
      name: name.trim() || kind,
      // Windows puts quotes around a copied path.
      where: type === "none" ? "" : where.trim().replace(/^"(.*)"$/, "$1") || usual,
    };
  }

  private mapped(): SourceSettings {
    const lines = this.statusLines.trim();
    const types = this.groupTypes.split(",").flatMap((type) => type.trim() || []);
    return {
      ...this.source(),
      statuses: lines ? statusMapFrom(lines.split("\n")) : undefined,
      groupTypes: types.length > 0 ? types : undefined,
      ...(this.kind()?.hasColumns && { table: this.table.settings() }),
    };
  }

  private named(): SourceSettings {
    const source = this.mapped();
    const problem = sourceNameSchema.safeParse(source.name).error?.issues[0]?.message;
    if (problem) throw new Error(problem);
    if (this.form.takenNames.some((name) => name.toLowerCase() === source.name.toLowerCase())) {
      throw new Error(
        `There is already a source named "${source.name}". Give this one another name.`,
      );
    }
    return source;
  }

  private grants(): Grants {
    return { ...this.form.grantsFor(this.source()), ...this.picked };
  }
}
