import { formatSpan, instantAt } from "../../tasks/time";
import { messageOf } from "../../wording/phrases";
import { fileInProject, typedPath, watchedFile } from "../files/watched-file";
import {
  readStopped,
  SourceError,
  type Program,
  type Reading,
  type RunProgram,
  type Source,
  type SourceFiles,
  type SourceKind,
} from "../source";
import { steadySource } from "../steady-source";
import { parseExport, versionReader, type ParsedExport } from "./export";
import { exportPlaces, projectAt } from "./places";

const oldAfterMs = 24 * 60 * 60_000;
const switchName = '"Run bd for fresh data" in the source\'s settings';
const advice = `In the project, run "bd export -o .beads/issues.jsonl" to write it now, and "bd config set export.auto true" to renew it. Or have bd asked directly, with "annals sync --run-bd" or ${switchName}.`;

const bdExport: Program = {
  name: "bd",
  args: ["--readonly", "--sandbox", "export"],
  env: {
    // After any command, bd may write and stage its export, and make a backup.
    BD_EXPORT_AUTO: "false",
    BD_BACKUP_ENABLED: "false",
    // Each would point at another project.
    BEADS_DIR: undefined,
    BEADS_DB: undefined,
    BD_DB: undefined,
  },
};

export const beadsKind: SourceKind = {
  id: "beads",
  label: "Beads",
  address: {
    type: "path",
    example: "~/code/shop",
    help: "The project's folder, or its .beads/issues.jsonl file.",
  },
  hasProgram: true,
  files(where) {
    const project = /\.beads[\\/]*$/.test(where)
      ? projectAt(typedPath(where, "Beads project"))
      : where;
    return {
      ...fileInProject(project, [".beads/issues.jsonl", ".beads/beads.jsonl"], [".beads"]),
      tasksIn: versionReader(),
    };
  },
  open({ where, run }, { files, clock }) {
    if (run) return askingBd(projectAt(typedPath(where, "Beads project")), run, files);
    const read = exportReader(advice);
    let doubts: string[] = [];
    return watchedFile(where, files, {
      noun: "Beads export",
      async places(given) {
        const found = await exportPlaces(given, files);
        doubts = found.warnings;
        return found.places;
      },
      advice,
      parse: (text, { path, name, modified }) => ({
        ...read(text, name, `"${path}"`),
        exportedAt: instantAt(modified),
      }),
      warnings: ({ modified }) => [...doubts, ...ageWarning(clock.now() - modified)],
    });
  },
};

/** Beads may leave its last changes out of the file until some later command, so this asks each time. */
function askingBd(project: string, run: RunProgram, files: SourceFiles): Source {
  const remedy = `Try "bd export" in that folder. To read the export file instead, use "annals sync --no-run-bd", or turn off ${switchName}.`;
  const read = exportReader(remedy);
  let last: string | undefined;
  return steadySource({
    subject: `The Beads project at "${project}"`,
    async read({ signal }) {
      // Without one, bd would go up and answer for the project around it.
      if (!(await files.stat(`${project}/.beads`))?.isFolder)
        throw new SourceError(`"${project}" has no .beads folder to run bd in. Check the path.`);
      const text = await run(bdExport, project, signal).catch((error: unknown) => {
        if (signal?.aborted) throw readStopped();
        throw new SourceError(`bd failed in "${project}": ${messageOf(error)}. ${remedy}`);
      });
      if (text === last) return undefined;
      const reading = read(text, "bd export", "What bd printed");
      last = text;
      return reading;
    },
  });
}

function exportReader(remedy: string): (text: string, name: string, subject: string) => Reading {
  let earlier: ParsedExport["records"] | undefined;
  return (text, name, subject) => {
    const { records, ...found } = parseExport(text, name, earlier);
    const [problem] = found.unreadable;
    if (problem && [...records.values()].every(({ kind }) => kind === "unreadable")) {
      throw new SourceError(
        `${subject} is not a Beads export, which has one issue on each line, as JSON (${problem.message}) ${remedy}`,
      );
    }
    earlier = records;
    if (records.size === 0) found.warnings.push(`The Beads export is empty. ${remedy}`);
    return found;
  };
}

function ageWarning(age: number): string[] {
  if (age < oldAfterMs) return [];
  return [`The Beads export is ${formatSpan(age)} old, so later work may be missing. ${advice}`];
}
