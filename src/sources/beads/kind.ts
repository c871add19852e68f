import { count, messageOf } from "../../tasks/phrases";
import { formatSpan, instantAt } from "../../tasks/time";
import {
  SourceError,
  type Reading,
  type ReadRequest,
  type Source,
  type SourceKind,
  type SourcePorts,
} from "../source";
import { parseExport, type ParsedExport } from "./export";

const usualPlaces = [".beads/issues.jsonl", ".beads/beads.jsonl", "issues.jsonl", "beads.jsonl"];
const maxMegabytes = 400;
const oldAfterMs = 24 * 60 * 60_000;
const exportAdvice =
  'In the project, run "bd export -o .beads/issues.jsonl" to write it now, and "bd config set export.auto true" to keep it current.';

export const beadsKind: SourceKind = {
  id: "beads",
  label: "Beads",
  address: {
    type: "path",
    example: "~/code/shop",
    help: "The project's folder, or its .beads/issues.jsonl file.",
  },
  open({ where }, ports) {
    if (!where.trim())
      throw new SourceError("Beads needs a path: the project's folder, or its issues.jsonl.");
    return new BeadsSource(where.trim().replace(/(.)[\\/]+$/, "$1"), ports);
  },
};

interface ExportFile {
  path: string;
  size: number;
  modified: number;
}

class BeadsSource implements Source {
  readonly forgetsDependencies = false;
  private last: { stamp: string; records: ParsedExport["records"]; reading: Reading } | undefined;

  constructor(
    private readonly where: string,
    private readonly ports: SourcePorts,
  ) {}

  async check(): Promise<string> {
    const { tasks, warnings } = await this.read({ depth: "full" });
    const closed = tasks.filter(({ facts }) => facts.state === "completed").length;
    return [`Found ${count(tasks.length, "task")}, ${closed} of them closed.`, ...warnings].join(
      " ",
    );
  }

  async read({ depth }: ReadRequest): Promise<Reading> {
    try {
      // Beads renames a new file into place, so each poll looks the path up afresh.
      const file = await this.locate();
      const stamp = `${file.path} ${file.size} ${file.modified}`;
      if (depth === "poll" && this.last?.stamp === stamp) return this.last.reading;
      const { records, ...found } = await this.parse(file);
      const warnings = [...this.ageWarning(file), ...found.warnings];
      if (records.size === 0) warnings.push(`The Beads export is empty. ${exportAdvice}`);
      this.last = {
        stamp,
        records,
        reading: { ...found, warnings, exportedAt: instantAt(file.modified) },
      };
      return this.last.reading;
    } catch (error) {
      if (error instanceof SourceError) throw error;
      throw new SourceError(
        `The Beads export at "${this.where}" cannot be read. ${messageOf(error)}`,
      );
    }
  }

  private async locate(): Promise<ExportFile> {
    const { files } = this.ports;
    const given = await files.stat(this.where);
    if (given && !given.isFolder) return { path: this.where, ...given };
    for (const path of given ? usualPlaces.map((place) => `${this.where}/${place}`) : []) {
      const found = await files.stat(path);
      if (found && !found.isFolder) return { path, ...found };
    }
    throw new SourceError(
      `There is no Beads export at "${this.where}". Check the path. ${exportAdvice}`,
    );
  }

  private async parse({ path, size }: ExportFile): Promise<ParsedExport> {
    if (size > maxMegabytes * 2 ** 20) {
      throw new SourceError(
        `"${path}" is over ${maxMegabytes} MB, the most that can be read. Export fewer issues.`,
      );
    }
    const parsed = parseExport(
      await this.ports.files.readText(path),
      path.replace(/.*[\\/]/, ""),
      this.last?.records,
    );
    if (
      parsed.unreadable.length > 0 &&
      [...parsed.records.values()].every(({ kind }) => kind === "unreadable")
    ) {
      throw new SourceError(
        `"${path}" is not a Beads export, which has one issue on each line, as JSON (${parsed.unreadable[0]?.message ?? ""}) ${exportAdvice}`,
      );
    }
    return parsed;
  }

  private ageWarning({ modified }: ExportFile): string[] {
    const age = this.ports.clock.now() - modified;
    if (age < oldAfterMs) return [];
    return [
      `The Beads export is ${formatSpan(age)} old, so later work may be missing. ${exportAdvice}`,
    ];
  }
}
