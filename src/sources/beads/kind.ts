import { formatSpan, instantAt } from "../../tasks/time";
import { watchedFile } from "../files/watched-file";
import { SourceError, type SourceKind } from "../source";
import { parseExport, type ParsedExport } from "./export";

const oldAfterMs = 24 * 60 * 60_000;
const advice =
  'In the project, run "bd export -o .beads/issues.jsonl" to write it now, and "bd config set export.auto true" to keep it current.';

export const beadsKind: SourceKind = {
  id: "beads",
  label: "Beads",
  address: {
    type: "path",
    example: "~/code/shop",
    help: "The project's folder, or its .beads/issues.jsonl file.",
  },
  open({ where }, { files, clock }) {
    let earlier: ParsedExport["records"] | undefined;
    return watchedFile(where, files, {
      noun: "Beads export",
      usualPlaces: [".beads/issues.jsonl", ".beads/beads.jsonl", "issues.jsonl", "beads.jsonl"],
      advice,
      parse(text, { path, name, modified }) {
        const { records, ...found } = parseExport(text, name, earlier);
        const [problem] = found.unreadable;
        if (problem && [...records.values()].every(({ kind }) => kind === "unreadable")) {
          throw new SourceError(
            `"${path}" is not a Beads export, which has one issue on each line, as JSON (${problem.message}) ${advice}`,
          );
        }
        earlier = records;
        const warnings = [...ageWarning(clock.now() - modified), ...found.warnings];
        if (records.size === 0) warnings.push(`The Beads export is empty. ${advice}`);
        return { ...found, warnings, exportedAt: instantAt(modified) };
      },
    });
  },
};

function ageWarning(age: number): string[] {
  if (age < oldAfterMs) return [];
  return [`The Beads export is ${formatSpan(age)} old, so later work may be missing. ${advice}`];
}
