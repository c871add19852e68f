import { type App, Modal, Setting, TextComponent } from "obsidian";
import {
  describeClash,
  describeLabels,
  type ShapeSample,
  type TypeClash,
} from "../../app/shape-advice";
import { sectionTitles } from "../../notes/format";
import { isoDay } from "../../notes/shape/day-format";
import { usualPattern } from "../../notes/shape/path-pattern";
import {
  isOff,
  nameIn,
  sectionOrderOf,
  shapeableNamesIn,
  shapeSettingsSchema,
  tidied,
  usualTagPrefix,
  type DailyNotes,
  type ShapeSettings,
} from "../../notes/shape/shape";
import { isSame } from "../../values/equality";
import { setMember } from "../../values/groups";
import { messageOf } from "../../wording/phrases";
import { DialogFooter } from "../dialogs";
import { drawIconButton } from "../elements";
import { suggestPaths } from "../path-suggest";
import { addRowButton } from "../settings/rows";
import { drawSample } from "./sample";

export interface ShapeChoices {
  shape: ShapeSettings | undefined;
  /** How many tasks have labels. */
  labelled: number;
  /** As the app has them on this device. */
  dailyNotes: DailyNotes;
  clashesOf: (shape: ShapeSettings) => TypeClash[];
  /** Rejects with the reason. */
  checkTemplate: (path: string) => Promise<unknown>;
  /** Absent while the vault has no task note. */
  sampleOf?: (shape: ShapeSettings | undefined) => Promise<ShapeSample>;
  save: (shape: ShapeSettings | undefined) => Promise<void>;
}

type Key = keyof ShapeSettings;

/** Nothing is saved until asked, so that no sync writes a note in a half-chosen shape. */
export class ShapeDialog extends Modal {
  private draft: ShapeSettings;
  /** By setting, the row that shows what is wrong with it. */
  private readonly problemRows = new Map<Key, Setting>();
  private readonly formEl = createDiv("annals-shape-form");
  private readonly sampleEl = createDiv({
    cls: "annals-shape-sample",
    attr: { role: "region", "aria-label": "Preview", tabindex: 0 },
  });
  private footer: DialogFooter | undefined;
  /** What the preview shows now. */
  private shown: ShapeSettings;
  private readonly openGroups = new Set<string>();

  constructor(
    app: App,
    private readonly choices: ShapeChoices,
  ) {
    super(app);
    this.shown = this.draft = { ...choices.shape };
  }

  override onOpen(): void {
    this.setTitle("Shape of notes");
    this.modalEl.addClass("annals-shape-dialog");
    this.contentEl.createDiv("annals-shape").append(this.formEl, this.sampleEl);
    const footer = (this.footer = new DialogFooter(this.contentEl));
    footer
      .add("Save", async () => {
        const [problem] = (await this.problems()).values();
        if (problem) throw new Error(problem);
        await this.choices.save(tidied(this.draft));
        this.close();
      })
      .setCta();
    footer.add("Restore defaults", () => this.redraw({}));
    this.redraw(this.draft);
  }

  /** For a change that adds or moves rows. */
  private redraw(draft: ShapeSettings): void {
    const { formEl } = this;
    const [scrolled, focused] = [
      formEl.scrollTop,
      formEl.doc.activeElement?.getAttribute("aria-label"),
    ];
    this.draft = draft;
    this.problemRows.clear();
    formEl.empty();
    this.drawOffers();
    this.drawPlace();
    this.drawProperties(
      this.group("Properties", "Rename one, or switch it off, to have its name for yourself."),
    );
    this.drawSections(
      this.group(
        "Sections",
        "A note is the last record of a task that the tracker drops, so think twice about switching off the tracker's own texts.",
      ),
    );
    this.drawLinks();
    formEl.scrollTop = scrolled;
    formEl
      .findAll("[aria-label]")
      .find((el) => el.getAttribute("aria-label") === focused)
      ?.focus();
    void this.refresh();
  }

  private change(part: ShapeSettings): void {
    this.draft = { ...this.draft, ...part };
    void this.refresh();
  }

  private async refresh(): Promise<void> {
    const { draft } = this;
    const problems = await this.problems();
    const sample =
      problems.size > 0 ? undefined : await this.choices.sampleOf?.(tidied(draft)).catch(messageOf);
    if (draft !== this.draft) return;
    for (const [key, row] of this.problemRows) row.setErrorMessage(problems.get(key) ?? null);
    this.sampleEl.toggleClass("is-behind", problems.size > 0);
    if (problems.size > 0) return;
    this.footer?.say("");
    drawSample(this.sampleEl, sample);
    // The part that has changed may be out of sight.
    const isNew = (key: Key): boolean => !isSame(draft[key], this.shown[key]);
    const part =
      isNew("sectionOrder") || isNew("sectionsOff")
        ? this.sampleEl.querySelector<HTMLElement>(".annals-shape-heading")
        : null;
    if (!isSame(draft, this.shown)) this.sampleEl.scrollTop = part?.offsetTop ?? 0;
    this.shown = draft;
  }

  private async problems(): Promise<Map<unknown, string>> {
    const { issues = [] } = shapeSettingsSchema.safeParse(this.draft).error ?? {};
    const problems = new Map(issues.map(({ path, message }) => [path[0], message]));
    const { template } = this.draft;
    if (template)
      await this.choices.checkTemplate(template).catch((error: unknown) => {
        problems.set("template", messageOf(error));
      });
    return problems;
  }

  private drawOffers(): void {
    for (const clash of this.choices.clashesOf(this.draft)) {
      const name = `task_${clash.ours}`;
      const row = new Setting(this.formEl)
        .setDesc(describeClash(clash, this.draft))
        .setClass("annals-shape-offer");
      addRowButton(row, `Rename to ${name}`, () =>
        this.redraw({
          ...this.draft,
          properties: { ...this.draft.properties, [clash.ours]: name },
        }),
      );
    }
  }

  private drawPlace(): void {
    const { path = usualPattern, template = "" } = this.draft;
    const fields =
      "Use {id}, {title}, {project}, {source} and {completed}, or a part of that day, as in {completed:YYYY/MM}.";
    this.field("path", "Path", `Inside the folder for notes. ${fields}`, path, (typed) =>
      this.change({ path: typed.trim() || undefined }),
    ).setPlaceholder(usualPattern);
    const gives =
      "A note whose properties and sections each new note gets. From then on they are yours.";
    const { inputEl } = this.field("template", "Template", gives, template, (typed) =>
      this.change({ template: typed.trim() }),
    ).setPlaceholder("Templates/Task.md");
    suggestPaths(this.app, inputEl, "notes");
  }

  private drawLinks(): void {
    const { labels, tagPrefix = usualTagPrefix, dailyNote } = this.draft;
    const { labelled, dailyNotes } = this.choices;
    new Setting(this.formEl)
      .setName("Labels")
      .setDesc(
        labelled > 0 && !labels
          ? describeLabels(labelled)
          : "The tracker's labels. Tags of your own stay beside them.",
      )
      .addDropdown((menu) => {
        menu.selectEl.setAttr("aria-label", "Labels");
        menu.addOptions({ "": "Leave out", property: "As a property", tags: "As tags" });
        menu.setValue(labels ?? "").onChange((value) => {
          this.redraw({
            ...this.draft,
            labels: value ? (value as "property" | "tags") : undefined,
          });
        });
      });
    if (labels === "tags")
      this.field(
        "tagPrefix",
        "Tag prefix",
        "It keeps them apart from your own tags.",
        tagPrefix,
        (typed) => this.change({ tagPrefix: typed.trim().replace(/^#|\/$/g, "") }),
      );
    const toggle = (key: Key, name: string, desc: string, on: unknown = true): void => {
      const row = new Setting(this.formEl).setName(name).setDesc(desc);
      addToggle(row, name, Boolean(this.draft[key]), (isOn) =>
        this.redraw({ ...this.draft, [key]: isOn ? on : undefined }),
      );
    };
    toggle("alias", "Id as an alias", "So that typing the id finds the note.");
    toggle("linkPeople", "People as links", "To the note or page that has their name.");
    toggle("linkProject", "Project as a link", "To the note or page that has its name.");
    toggle(
      "dailyNote",
      "Link to the daily note",
      "The day's backlinks then show what was completed.",
      dailyNotes,
    );
    if (!dailyNote) return;
    const changed = (part: Partial<DailyNotes>): void =>
      this.change({ dailyNote: { ...dailyNote, ...this.draft.dailyNote, ...part } });
    const inApp = (value = "the top of the vault"): string =>
      `Daily notes on this device has ${value}.`;
    this.field(
      "dailyNote",
      "Daily notes folder",
      inApp(dailyNotes.folder),
      dailyNote.folder ?? "",
      (typed) => changed({ folder: typed.trim().replace(/^\/|\/$/g, "") || undefined }),
    );
    this.field(
      "dailyNote",
      "Daily notes format",
      inApp(dailyNotes.format),
      dailyNote.format,
      (typed) => changed({ format: typed.trim() || isoDay }),
    );
  }

  private drawProperties(parent: HTMLElement): void {
    for (const ours of shapeableNamesIn(this.draft)) {
      const row = new Setting(parent).setName(ours);
      const set = (name: string | false): void => {
        this.blame("properties", row);
        this.change({ properties: { ...this.draft.properties, [ours]: name } });
      };
      const name = nameIn(this.draft, ours);
      const field = addText(row, `Name of ${ours}`, name === ours ? "" : (name ?? ""), (typed) =>
        set(typed.trim() || ours),
      );
      field.setPlaceholder(ours).setDisabled(name === undefined);
      addToggle(row, `Write ${ours}`, name !== undefined, (isOn) => {
        field.setDisabled(!isOn);
        set(isOn && (field.getValue().trim() || ours));
      });
    }
  }

  private drawSections(parent: HTMLElement): void {
    const order = sectionOrderOf(this.draft);
    for (const [at, name] of order.entries()) {
      const title = sectionTitles[name];
      const row = new Setting(parent).setName(title);
      for (const [way, to] of [
        ["up", at - 1],
        ["down", at + 1],
      ] as const) {
        const button = drawIconButton(
          row.controlEl,
          `chevron-${way}`,
          `Move ${title} ${way}`,
          () => {
            const sectionOrder = order.filter((other) => other !== name);
            sectionOrder.splice(to, 0, name);
            this.redraw({ ...this.draft, sectionOrder });
          },
        );
        if (!order[to]) button.setAttr("disabled", "");
      }
      addToggle(row, `Show ${title}`, !isOff(name, this.draft), (isOn) => {
        const others = this.draft.sectionsOff?.filter((other) => other !== name) ?? [];
        this.change({ sectionsOff: isOn ? others : [...others, name] });
      });
    }
  }

  private group(title: string, about: string): HTMLElement {
    const el = this.formEl.createEl("details", "annals-shape-group");
    el.open = this.openGroups.has(title);
    el.addEventListener("toggle", () => setMember(this.openGroups, title, el.open));
    el.createEl("summary", { text: title });
    el.createDiv({ cls: "annals-muted", text: about });
    return el;
  }

  private field(
    key: Key,
    name: string,
    desc: string,
    value: string,
    onChange: (typed: string) => void,
  ): TextComponent {
    const row = new Setting(this.formEl).setName(name).setDesc(desc);
    if (key === "path" || key === "template") row.setClass("annals-shape-wide");
    this.blame(key, row);
    return addText(row, name, value, (typed) => {
      this.blame(key, row);
      onChange(typed);
    });
  }

  /** Of several rows for one setting, the one that was last changed shows its problem. */
  private blame(key: Key, row: Setting): void {
    const earlier = this.problemRows.get(key);
    if (earlier !== row) earlier?.setErrorMessage(null);
    this.problemRows.set(key, row);
  }
}

function addText(
  row: Setting,
  label: string,
  value: string,
  onChange: (typed: string) => void,
): TextComponent {
  const field = new TextComponent(row.controlEl).setValue(value).onChange(onChange);
  field.inputEl.setAttrs({ "aria-label": label, autocapitalize: "off", spellcheck: "false" });
  return field;
}

function addToggle(
  row: Setting,
  label: string,
  isOn: boolean,
  onChange: (isOn: boolean) => void,
): void {
  row.addToggle((toggle) => {
    toggle.setValue(isOn).onChange(onChange);
    toggle.toggleEl.setAttr("aria-label", label);
  });
}
