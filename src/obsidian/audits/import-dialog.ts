import { Modal, Setting, type TextComponent, type TFile } from "obsidian";
import { progressLine } from "../../audits/describe";
import { importAudit } from "../../audits/import/import";
import { refuseIfTooLarge } from "../../audits/limits";
import type { Context } from "../context";
import { addField, DialogFooter } from "../dialogs";
import { openNote } from "../notes/open-note";
import { Picker } from "../picker";
import { addRowButton } from "../settings/rows";
import { auditPath, fileAt, suggestedPath } from "./files";

const importable = ["md", "markdown", "txt", "html", "htm", "csv", "tsv"];

interface Input {
  name: string;
  size: number;
  arrayBuffer: () => Promise<ArrayBuffer>;
}

type Surroundings = Pick<Context, "app" | "vault" | "show" | "attempt">;

export class ImportDialog extends Modal {
  private input: Input | undefined;
  private adoptAnswers = false;
  private footer: DialogFooter | undefined;
  private fileRow: Setting | undefined;
  private pathField: TextComponent | undefined;

  constructor(
    private readonly around: Surroundings,
    private readonly given?: TFile,
  ) {
    super(around.app);
  }

  override onOpen(): void {
    const { contentEl } = this;
    this.setTitle("Import an audit");
    const chooser = contentEl.createEl("input", { type: "file" });
    chooser.accept = importable.map((extension) => `.${extension}`).join();
    chooser.hide();
    chooser.addEventListener("change", () => this.choose(chooser.files?.[0]));
    this.fileRow = new Setting(contentEl)
      .setName("File")
      .setDesc("Markdown, HTML or CSV, such as an export from Notion. It is only read.");
    addRowButton(this.fileRow, "From the vault", () => this.pick());
    addRowButton(this.fileRow, "From this device", () => chooser.click());
    this.pathField = addField(contentEl, "New note", "");
    this.pathField.inputEl.addClass("annals-audit-path");
    new Setting(contentEl)
      .setName("Take unlabelled replies as answers")
      .setDesc("Otherwise they stay as they are, and are offered when you answer.")
      .addToggle((toggle) => toggle.onChange((on) => (this.adoptAnswers = on)));
    const footer = (this.footer = new DialogFooter(contentEl));
    footer.add("Import", () => this.import()).setCta();
    footer.addClose("Cancel", this);
    if (this.given) this.chooseInVault(this.given);
  }

  private pick(): void {
    const picker = new Picker(this.app, {
      placeholder: "The file to import",
      items: this.app.vault.getFiles().filter(isImportable),
      labelOf: ({ path }) => path,
      choose: (file) => this.chooseInVault(file),
    });
    this.around.show(picker);
  }

  private chooseInVault(file: TFile): void {
    const arrayBuffer = (): Promise<ArrayBuffer> => this.app.vault.readBinary(file);
    this.choose({ name: file.name, size: file.stat.size, arrayBuffer });
  }

  private choose(input: Input | undefined): void {
    if (!input) return;
    const pathFor = ({ name }: Input): string => suggestedPath(name.replace(/\.\w+$/, ""));
    const isUntouched = this.pathField?.getValue() === (this.input ? pathFor(this.input) : "");
    if (isUntouched) this.pathField?.setValue(pathFor(input));
    this.input = input;
    this.footer?.say("");
    this.fileRow?.setDesc(input.name);
  }

  private async import(): Promise<void> {
    const { input, adoptAnswers, app } = this;
    if (!input) throw new Error("Choose the file to import.");
    const path = auditPath(this.pathField?.getValue() ?? "");
    if (fileAt(app, path))
      throw new Error(`"${path}" exists, and is never overwritten. Choose another name.`);
    refuseIfTooLarge(input.size);
    const audit = importAudit(decoded(await input.arrayBuffer()), {
      name: input.name,
      adoptAnswers,
    });
    await this.around.vault.create(path, audit.text);
    this.close();
    this.around.attempt(async () => {
      await openNote(app, path);
      return `Imported ${progressLine(audit)}`;
    });
  }
}

export const isImportable = ({ extension }: TFile): boolean =>
  importable.includes(extension.toLowerCase());

function decoded(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(
      "It is not UTF-8 text. Export or save it again as UTF-8, and unpack any zip file.",
    );
  }
}
