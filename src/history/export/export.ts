import { fileNameOf, portableName } from "../../markdown/file-name";
import { foldPath } from "../../markdown/links";
import { reflectionProperty, withoutPrivateLinks } from "../../markdown/private-links";
import { titleOf } from "../../notes/mentions";
import { foldTree } from "../../notes/pictures/fold";
import { readNote } from "../../notes/read";
import type { Clock } from "../../pacing/clock";
import { forEachPaced } from "../../pacing/paced";
import { shortIdOf } from "../../tasks/identity";
import { dayIn } from "../../tasks/time";
import type { TaskNote } from "../../vault/catalog";
import type { VaultModel } from "../../vault/model";
import { projectOf, type Noted } from "../../vault/noted";
import type { Vault } from "../../vault/ports";
import { describeNotShipped, isShipped, statedEnding, type Finished } from "../../vault/finished";
import { count, messageOf } from "../../wording/phrases";
import { figureRows } from "../pages/figure-rows";
import { documentOf, element, html, type Content } from "./html";
import type { VaultLinker } from "./markdown";
import { liesIn, type Period } from "../period";
import { factsLine, noteHtml, shownOf, type ShownNote } from "./task";
import { timelineHtml } from "./timeline";

export type ExportScope = { task: TaskNote } | { period: Period; project?: string };

export interface Exported {
  html: string;
  /** A name for the file, without its extension. */
  name: string;
  trees: number;
  tasks: number;
  /** The notes of which only the facts are shown, each with the reason. */
  problems: string[];
}

interface Ports {
  vault: Pick<Vault, "list" | "read">;
  clock: Clock;
}

/** A page of more than this is slow to open and too large to mail. */
const mostTasks = 5000;

/** One HTML file that needs nothing else. It shows task notes only, and follows no link or embed. */
export async function exportHtml(
  scope: ExportScope,
  model: VaultModel,
  ports: Ports,
): Promise<Exported> {
  const finished = "period" in scope ? finishedIn(scope, model) : [];
  const shipped = finished.filter(isShipped);
  const tops = "task" in scope ? [scope.task] : shipped.map(({ note }) => note);
  const whole = tops.map(({ source, id }) =>
    model
      .forestOf(source)
      .treeOf(id)
      .flatMap(({ facts }) => model.find(source, facts.id) ?? []),
  );
  const size = whole.reduce((sum, tree) => sum + tree.length, 0);
  if (size > mostTasks) {
    throw new Error(
      `That is ${count(size, "task")}, and an export holds up to ${count(mostTasks, "task")}. Choose a shorter period, one project or a subtask.`,
    );
  }
  const { texts, secret, problems } = await readAll(whole.flat(), model, ports);
  const trees = whole
    .map((tree) => tree.filter((task) => !secret.has(task)))
    .filter((tree, place) => tree.length > 0 && tree[0] === whole[place]?.[0]);
  const first = trees[0]?.[0];
  if (!first) throw new Error("This note cannot be exported. Repair it, then sync and try again.");

  const anchors = new Map(trees.flat().map((task, place) => [task, `t${place + 1}`]));
  const link = linkerFor(anchors);
  const bodyOf = (task: Noted, timeline: Content): Content => {
    const note = texts[task.path];
    return [
      factsLine(task.source, task.facts, model.zone, model.finishedOf(task) ?? statedEnding(task)),
      note && noteHtml(note, timeline, link),
    ];
  };
  const articles = trees.map(([top = first, ...subtasks]) => {
    const timeline = timelineHtml(foldTree(model.forestOf(top.source), top.facts.id), model.zone);
    const folded = subtasks.map(
      (task) =>
        html`<details>
          <summary>${titleOf(task.facts)}</summary>
          <div id="${anchors.get(task)}">${bodyOf(task, "")}</div>
        </details>`,
    );
    const heading = element("task" in scope ? "h1" : "h2", titleOf(top.facts));
    const details = folded.length > 0 && [element("h3", "Each subtask"), folded];
    return html`<article id="${anchors.get(top)}">
      ${heading}${bodyOf(top, timeline)}${details}
    </article>`;
  });

  const title =
    "task" in scope
      ? titleOf(first.facts)
      : `Work completed in ${[scope.project, scope.period.name].filter(Boolean).join(", ")}`;
  const overview = "period" in scope && overviewOf(title, finished, trees, link, model.zone);
  const id = "task" in scope ? ` (${portableName(shortIdOf(first.facts.id), 60)})` : "";
  return {
    html: documentOf(title, [overview, articles], model.zone),
    name: `${portableName(title, 100) || "Untitled"}${id}`,
    trees: trees.length,
    tasks: anchors.size,
    problems,
  };
}

export function describeExport({ trees, tasks }: Exported, path: string): string {
  return `Exported ${count(trees, "tree")} with ${count(tasks, "task")} to "${path}".`;
}

/** Oldest first, as a history is read. */
function finishedIn(
  { period, project }: { period: Period; project?: string },
  model: VaultModel,
): Finished[] {
  const isInProject = (task: Noted): boolean =>
    foldPath(projectOf(task)) === foldPath(project ?? "");
  const finished = model.finished
    .filter(({ completedAt }) => liesIn(period, completedAt))
    .filter((root) => !project || model.treeOf(root.note).some(isInProject));
  if (finished.some(isShipped)) return finished.reverse();
  if (finished.length > 0)
    throw new Error(
      `Nothing shipped in ${period.name}, which has only ${describeNotShipped(finished)}. "annals report" lists them.`,
    );
  const latest = model.shipped[0]?.note.facts.completedAt;
  const hint = latest
    ? `The latest root here was completed on ${dayIn(model.zone, latest)}.`
    : "No note here has a completion date.";
  throw new Error(
    `No root${project ? ` of "${project}"` : ""} was completed in ${period.name} (${model.zone}). ${hint}`,
  );
}

async function readAll(
  tasks: readonly Noted[],
  model: VaultModel,
  ports: Ports,
): Promise<{ texts: Record<string, ShownNote>; secret: Set<Noted>; problems: string[] }> {
  const texts: Record<string, ShownNote> = {};
  const secret = new Set<Noted>();
  const problems: string[] = [];
  await forEachPaced(tasks, ports, async (task) => {
    const { source } = task;
    const pathOf = (id: string): string | undefined => model.find(source, id)?.path;
    try {
      const note = readNote(await ports.vault.read(task.path));
      if (note.kind !== "intact") throw new Error("It needs repair.");
      if (note.properties.entries.has(reflectionProperty)) secret.add(task);
      else texts[task.path] = shownOf(note, { source, forest: model.forestOf(source), pathOf });
    } catch (error) {
      problems.push(`Only the facts of "${task.path}" are included. ${messageOf(error)}`);
    }
  });
  return {
    texts: await withoutPrivateLinks(texts, ports.vault),
    secret,
    problems: problems.sort(),
  };
}

/** A link to a note outside the export keeps only its label. */
function linkerFor(anchors: ReadonlyMap<Noted, string>): VaultLinker {
  const key = (path: string): string => foldPath(path).replace(/#.*/s, "").replace(/\.md$/, "");
  const byName = new Map([...anchors].map(([{ path }, id]) => [fileNameOf(key(path)), id]));
  const byPath = new Map([...anchors].map(([{ path }, id]) => [key(path), id]));
  return (target, label) => {
    const id = byPath.get(key(target)) ?? byName.get(key(target).replace(/^(?:\.\.?\/)+/, ""));
    return id ? html`<a href="#${id}">${label}</a>` : label;
  };
}

function overviewOf(
  title: string,
  finished: Finished[],
  trees: Noted[][],
  link: VaultLinker,
  zone: string,
): Content {
  const { rows, lacks } = figureRows([finished]);
  const figures = rows.map(([name, value]) =>
    element("tr", [element("th", name), element("td", value)]),
  );
  const contents = trees
    .flatMap((tree) => tree.slice(0, 1))
    .map(({ path, facts }) =>
      element("li", [
        link(path, titleOf(facts)),
        " ",
        element("small", facts.completedAt && dayIn(zone, facts.completedAt)),
      ]),
    );
  return [
    element("h1", title),
    element("table", figures),
    lacks && html`<p class="facts">${lacks}</p>`,
    element("nav", element("ul", contents)),
  ];
}
