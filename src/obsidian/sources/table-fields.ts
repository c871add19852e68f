import { Setting } from "obsidian";
import { columnsFrom, tableSettingsSchema, type TableSettings } from "../../sources/csv/settings";
import type { SourceSettings } from "../../sync/settings";
import { deviceZone } from "../../tasks/time";
import { checked } from "../../values/schemas";
import { addField, addMenu } from "../dialogs";

const columnsExample = "title = Task name\ncompleted = Closed on";

/** The part of the source dialog that says how a table is read. */
export class TableFields {
  private columnLines: string;
  private dateOrder: string;
  private zone: string;

  constructor(private readonly existing: SourceSettings | undefined) {
    const { columns = {}, dateOrder = "", zone = "" } = existing?.table ?? {};
    this.columnLines = Object.entries(columns)
      .map((entry) => entry.join(" = "))
      .join("\n");
    this.dateOrder = dateOrder;
    // Most people read an export where they made it.
    this.zone = existing ? zone : deviceZone();
  }

  draw(parent: HTMLElement): void {
    new Setting(parent)
      .setName("Columns")
      .setDesc(
        `Optional. If the connection test asks for them, say which columns hold the title, status, ID, parent or completed date.`,
      )
      .addTextArea((area) =>
        area
          .setPlaceholder(columnsExample)
          .setValue(this.columnLines)
          .onChange((lines) => (this.columnLines = lines))
          .inputEl.setAttrs({ "aria-label": "Columns", rows: 4, autocapitalize: "off" }),
      );
    addMenu(parent, "Order of dates", [
      ["", "As the file shows"],
      ["day-first", "Day first: 31/12/2026"],
      ["month-first", "Month first: 12/31/2026"],
    ])
      .setValue(this.dateOrder)
      .onChange((order) => (this.dateOrder = order));
    addField(
      parent,
      "Time zone",
      "For times that name none. Jira exports them in your profile's zone.",
    )
      .setPlaceholder("UTC")
      .setValue(this.zone)
      .onChange((zone) => (this.zone = zone));
  }

  /** Throws an error that names the first wrong field. */
  settings(): TableSettings {
    const lines = this.columnLines.trim();
    const { data, error } = checked(tableSettingsSchema, {
      ...this.existing?.table,
      columns: lines ? columnsFrom(lines.split("\n")) : undefined,
      dateOrder: this.dateOrder || undefined,
      zone: this.zone.trim() || undefined,
    });
    if (data) return data;
    throw new Error(error.issues[0]?.message);
  }
}
