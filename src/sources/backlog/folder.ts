import * as z from "zod/mini";
import { readFrontMatter } from "../../markdown/front-matter";
import { text } from "../fields";
import { nameFrom } from "../files/watched-file";
import { SourceError, type SourceFiles } from "../source";
import { idInFileName } from "./task-file";
import { readLooseYaml } from "./yaml";

/** Drafts are not work yet. Archived tasks are deleted, and their ids are given out again. */
const shelves = ["completed", "tasks"];
const milestoneShelves = ["archive/milestones", "milestones"];
/** Links to folders may go round in a circle. */
const deepestSubfolder = 3;
const rootConfig = "backlog.config.yml";

export const maxBacklogFileMegabytes = 5;

const configSchema = z.object({
  project_name: text,
  backlog_directory: text,
  statuses: z.nullish(z.array(z.string())),
});

export interface Config {
  project?: string;
  statuses: string[];
}

export interface Folder {
  path: string;
  config: Config;
  /** The Markdown files that may be tasks, as sorted paths within the folder. */
  taskPaths: string[];
  /** Those that may give a milestone its title. */
  milestonePaths: string[];
  /** Task files in subfolders, where Backlog.md does not look. */
  skippedPaths: string[];
}

/** Finds the backlog from its own folder or from its project's. */
export async function findFolder(given: string, files: SourceFiles): Promise<Folder> {
  const atRoot = await readConfig(`${given}/${rootConfig}`, files);
  const inside = atRoot?.backlog_directory ? [atRoot.backlog_directory] : ["backlog", ".backlog"];
  for (const path of [...inside.map((name) => `${given}/${name}`), given]) {
    const listings = await Promise.all(shelves.map((shelf) => listShelf(path, shelf, files)));
    if (listings.every((listing) => listing === undefined)) continue;
    const config =
      atRoot ??
      (await readConfig(`${path}/config.yml`, files)) ??
      (await readConfig(`${path}/config.yaml`, files)) ??
      (await readConfig(`${path.slice(0, nameFrom(path))}${rootConfig}`, files));
    const listed = listings.flatMap((listing) => listing ?? []).sort();
    const milestones = await Promise.all(
      milestoneShelves.map(async (shelf) => (await listShelf(path, shelf, files)) ?? []),
    );
    return {
      path,
      config: { project: config?.project_name, statuses: config?.statuses ?? [] },
      taskPaths: listed.filter(isMarkdown),
      milestonePaths: milestones.flat().filter(isMarkdown).sort(),
      skippedPaths: await tasksBelow(path, listed, files),
    };
  }
  throw new SourceError(
    `There is no Backlog.md folder at "${given}". Give the project's folder, or the one in it that holds "tasks".`,
  );
}

async function listShelf(
  folder: string,
  shelf: string,
  files: SourceFiles,
): Promise<string[] | undefined> {
  if (!(await files.stat(`${folder}/${shelf}`))?.isFolder) return undefined;
  const names = await files.list(`${folder}/${shelf}`);
  return names.filter((name) => !name.startsWith(".")).map((name) => `${shelf}/${name}`);
}

function isMarkdown(path: string): boolean {
  return /\.md$/i.test(path);
}

async function tasksBelow(
  folder: string,
  paths: string[],
  files: SourceFiles,
  depth = 1,
): Promise<string[]> {
  let found: string[] = [];
  for (const path of paths.filter((one) => !isMarkdown(one))) {
    const inside = (await listShelf(folder, path, files).catch(() => undefined)) ?? [];
    found = found.concat(
      inside.filter((one) => isMarkdown(one) && idInFileName(one.slice(nameFrom(one)))),
      depth < deepestSubfolder ? await tasksBelow(folder, inside, files, depth + 1) : [],
    );
  }
  return found.sort();
}

async function readConfig(
  path: string,
  files: SourceFiles,
): Promise<z.infer<typeof configSchema> | undefined> {
  const status = await files.stat(path);
  if (!status) return undefined;
  if (status.size > maxBacklogFileMegabytes * 2 ** 20)
    throw new SourceError(`"${path}" is over ${maxBacklogFileMegabytes} MiB. Shorten it.`);
  const written = await files.readText(path);
  // Only our three settings are parsed: the others may hold shell commands that are not YAML.
  const settings = written
    .replace(/\r\n?/g, "\n")
    .replace(/^projectName\b/m, "project_name")
    .replace(/^backlogDirectory\b/m, "backlog_directory")
    .match(/^(?:project_name|backlog_directory|statuses) *:.*(?:\n[ \t\]-].*)*/gm);
  const read = readFrontMatter(`---\n${settings?.join("\n") ?? ""}\n---`, readLooseYaml);
  const config = read.kind === "read" && configSchema.safeParse(read.properties ?? {}).data;
  if (config) return config;
  throw new SourceError(
    `"${path}" cannot be read. Check that its "statuses" are a list, such as ["To Do", "Done"], and that its quotes are closed.`,
  );
}
