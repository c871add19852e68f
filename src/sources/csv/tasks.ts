import { unescaped } from "../../markdown/escape";
import { isOlder } from "../../tasks/age";
import type { LinkKind, Task, TaskFacts } from "../../tasks/task";
import { groupBy } from "../../values/groups";
import { hashOf } from "../../values/hash";
import { clip, listOf } from "../../wording/phrases";
import { linkCounter, notesOf } from "../fields";
import { markdownFromWiki, withMentions } from "../jira/markup";
import { versionsOf } from "../jira/meanings";
import type { Reading, SourceAddress } from "../source";
import { wordKey } from "../status-words";
import { howToMap, mappedState, type StatusMap } from "../statuses";
import type { Field } from "./columns";
import { Dates, type DateCell } from "./dates";
import { authorOf, commentParts, linkColumnsIn, peopleIn } from "./jira-cells";
import type { TableSettings } from "./settings";
import { finishIn, flagOf } from "./states";
import { readTable, type Row, type Table } from "./table";

const dateFields = ["created", "started", "completed", "updated", "categorized"] as const;
/** How people and programs write "nothing" in a cell. */
const nothing = /^(?:[-–—]|#?n\/a|null|nan|unassigned|no priority|unresolved)$/i;

const total = /^(?:grand |sub)?total:?$/i;

/** The tasks of an export, or of any table. Throws a `SourceError` that names the cause. */
export function readCsv(
  text: string,
  fileName: string,
  { table: settings = {}, statuses = {} }: Pick<SourceAddress, "table" | "statuses"> = {},
): Reading {
  const table = readTable(text, fileName, settings.columns);
  return new TableReader(table, fileName, settings, statuses).reading();
}

class TableReader {
  private readonly dates: Dates;
  private readonly people: Map<string, string>;
  private readonly linkColumns: { at: number; kind: LinkKind }[];
  /** In the file's order, the id of each row that is a task. */
  private readonly ids = new Map<Row, string>();
  /** By what other rows may call a task, its id. */
  private readonly references = new Map<string, string | undefined>();
  private readonly guesses = new Map<string, TaskFacts["state"]>();
  private readonly skipped: string[] = [];
  private readonly isJira: boolean;

  constructor(
    private readonly table: Table,
    private readonly fileName: string,
    settings: TableSettings,
    private readonly statuses: StatusMap,
  ) {
    this.isJira = table.maker === "jira";
    this.people = this.isJira ? peopleIn(table) : new Map<string, string>();
    const listed: Partial<Record<Field, LinkKind>> = {
      blockers: "waits-for",
      related: "related",
      original: "replaced-by",
    };
    this.linkColumns = Object.entries(listed)
      .flatMap(([field, kind]) =>
        (table.places.get(field as Field) ?? []).map((at) => ({ at, kind })),
      )
      .concat(this.isJira ? linkColumnsIn(table.header) : []);
    this.identify();
    this.dates = new Dates(
      [...this.ids.keys()].flatMap((row) => this.dateCells(row)),
      settings,
      fileName,
    );
  }

  reading(): Reading {
    const { fileName, skipped } = this;
    const tasks = new Map<string, Task>();
    const unreadable: Reading["unreadable"] = [];
    const twice = new Set<string>();
    const countLinks = linkCounter(fileName);
    for (const [row, id] of this.ids) {
      const problem = this.problemOf(row, id);
      if (problem) {
        unreadable.push({
          id: id || undefined,
          message: `${fileName}, row ${row.number}: ${problem}`,
        });
        continue;
      }
      const [task, other] = [this.taskOf(row, id), tasks.get(id)];
      countLinks(task.facts.links);
      if (other) twice.add(id);
      if (!other || !isOlder(task.facts, other.facts)) tasks.set(id, task);
    }
    const guesses = [...groupBy(this.guesses, ([, state]) => state)].map(([state, guessed]) => {
      const names = guessed.map(([status]) => clip(status, 40));
      return `A task counts as ${state} when its status is ${listOf(
        names.map((name) => `"${name}"`),
        8,
        "or",
      )}, which is a guess. ${howToMap(names[0] ?? "", state)}`;
    });
    const warnings = [
      twice.size > 0 &&
        `${fileName} has ${listOf([...twice], 5)} more than once. The row that was updated later counts, or else the lower one.`,
      skipped.length > 0 &&
        `${fileName} has no task in row ${listOf(skipped, 5)}, which is left out.`,
      this.dates.lacksZone &&
        `The times in ${fileName} name no zone, and are read as UTC. If they are not, give the zone under "Time zone" in the source's settings, or with "--export-zone".`,
    ].filter((warning) => warning !== false);
    return {
      tasks: [...tasks.values()],
      unreadable,
      isExcerpt: true,
      warnings: [...warnings, ...guesses],
    };
  }

  private all({ cells }: Row, field: Field): string[] {
    const given = (this.table.places.get(field) ?? []).flatMap((at) => cells[at] || []);
    return field === "title" ? given : given.filter((cell) => !nothing.test(cell));
  }

  private cell(row: Row, field: Field): string | undefined {
    return this.all(row, field)[0];
  }

  private identify(): void {
    const { references, table } = this;
    const seen = new Map<string, number>();
    const hasIds = table.places.has("id");
    for (const row of table.rows) {
      const [title, given] = [this.cell(row, "title"), this.cell(row, "id")];
      const filled = row.cells.filter(Boolean);
      const isRemark = hasIds ? !(title && given) && filled.length < 3 : !title;
      if (isRemark || (total.test(filled[0] ?? "") && !flagOf(this.cell(row, "status")))) {
        this.skipped.push(String(row.number));
        continue;
      }
      // With no id, a task is known by its title and how many of that title stand above it.
      const key = wordKey(title ?? "");
      const turn = (seen.get(key) ?? 0) + 1;
      seen.set(key, turn);
      const id = hasIds ? wholeNumber(given ?? "") : hashOf(key) + (turn > 1 ? `_${turn}` : "");
      this.ids.set(row, id);
      if (title && !table.maker) references.set(title, turn > 1 ? undefined : id);
    }
    for (const [row, id] of this.ids)
      references.set(wholeNumber(this.cell(row, "number") ?? id), id).set(id, id);
  }

  /** Undefined for Jira's number of an issue that is not in the file, as no note goes by it. */
  private referenced(cell: string): string | undefined {
    const name = wholeNumber(cell);
    return this.references.get(name) ?? (this.isJira && /^\d+$/.test(name) ? undefined : name);
  }

  private dateCells(row: Row): DateCell[] {
    const { header, places } = this.table;
    return dateFields
      .flatMap((field) => {
        const text = this.cell(row, field);
        const column = header[places.get(field)?.[0] ?? 0] ?? "";
        return text && !flagOf(text)
          ? { text, place: `row ${row.number}, "${clip(column, 40)}"` }
          : [];
      })
      .concat(
        this.all(row, "comments").map((cell) => ({
          text: commentParts(cell).date,
          place: `row ${row.number}`,
        })),
      );
  }

  private problemOf(row: Row, id: string): string | undefined {
    const { header } = this.table;
    if (row.cells.slice(header.length).some(Boolean))
      return "it has more cells than the header. Put quotation marks around the cell that holds a comma or semicolon.";
    if (!id) return "it has no id. Give it one.";
    if (/^\d[.,]\d+E\+\d+$/i.test(id))
      return `a spreadsheet has rounded its id to ${id}. Use the export as it came.`;
    const wrong = dateFields.find((field) => {
      const text = this.cell(row, field);
      return text && !flagOf(text) && !this.dates.instantOf(text);
    });
    const date = wrong && this.cell(row, wrong);
    if (!date) return undefined;
    const remedy = /^\d{5}(?:[.,]\d+)?$/.test(date)
      ? "Format its column as dates in the spreadsheet"
      : "Write it as 2026-03-01 14:30";
    return `its ${wrong} date, "${clip(date, 40)}", cannot be read. ${remedy}.`;
  }

  private taskOf(row: Row, id: string): Task {
    const { isJira, people, dates } = this;
    const cell = (field: Field): string | undefined => this.cell(row, field);
    const time = (field: Field): string | undefined => dates.instantOf(cell(field) ?? "");
    const markdown = (text: string): string =>
      isJira ? withMentions(markdownFromWiki(text), people) : withPlainLinks(text);
    const listed = (text: string): string[] =>
      text.split(/[,;]/).flatMap((part) => part.trim() || []);

    const {
      status,
      state: own,
      isGuess,
      summary: resolved,
    } = finishIn(cell, this.table, this.statuses);
    // Judged here, a status that the user has mapped keeps its date.
    const mapped = mappedState(this.statuses, status);
    const state = mapped ?? own;
    if (isGuess && !mapped) this.guesses.set(status, state);
    const { milestone, listed: versions } = versionsOf(this.all(row, "milestone"));
    const [assignee, description, summary] = [
      cell("assignee"),
      cell("description"),
      cell("result"),
    ];
    const links = this.linkColumns.flatMap(({ at, kind }) => {
      const given = row.cells[at] ?? "";
      return (this.references.get(given) ? [given] : listed(given)).flatMap((name) => {
        const other = !nothing.test(name) && this.referenced(name);
        return other ? { kind, id: other } : [];
      });
    });
    return {
      facts: {
        id,
        title: cell("title") ?? "",
        status,
        state,
        parentId: this.all(row, "parent")
          .map((name) => this.referenced(name))
          .find(Boolean),
        project: cell("project") ?? cell("team"),
        milestone,
        team: cell("team"),
        type: cell("type"),
        priority: cell("priority"),
        assignee,
        authors: assignee === undefined ? undefined : [assignee],
        createdBy: cell("creator"),
        labels: this.all(row, "labels").flatMap(listed),
        createdAt: time("created"),
        startedAt: time("started"),
        completedAt:
          state === "completed"
            ? (time("completed") ?? (own === state ? time("categorized") : undefined))
            : undefined,
        updatedAt: time("updated"),
        summary: state === "open" ? undefined : (summary ?? resolved),
        links,
      },
      text: {
        description: description && markdown(description),
        notes: notesOf({ "Fix versions": versions, Result: summary }),
        comments: this.all(row, "comments")
          .map(commentParts)
          .map(({ date, account, wiki }) => ({
            author: authorOf(account, people),
            at: dates.instantOf(date),
            text: markdown(wiki),
          })),
      },
      // An export of only the fields on screen must not empty the notes of a whole one.
      isAbridged: this.table.maker && !this.table.places.has("description") ? true : undefined,
    };
  }
}

/** A program that takes ids for numbers writes 12 as 12.0 or 1.20E+01. From 12 digits on it rounds. */
function wholeNumber(cell: string): string {
  const name = cell.normalize("NFKC");
  const number = /^\d+\.0$|^\d\.\d+E\+\d+$/i.test(name) ? Number(name) : NaN;
  return Number.isInteger(number) && number < 1e11 ? String(number) : name;
}

/** Linear writes `[label](<address>)`, and makes a bare address its own label. */
function withPlainLinks(markdown: string): string {
  return markdown.replace(
    /\[([^[\]\n]{1,2000})\]\(<?(https?:[^\s<>()]{1,2000})>?\)/g,
    (_link, label: string, address: string) =>
      unescaped(label) === address ? address : `[${label}](${address})`,
  );
}
