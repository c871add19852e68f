// npm run bench -- git [COMMITS ...]: what git costs a first sync and a later one, beside its own log.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nodeClock } from "../src/node/clock";
import { openHistory } from "../src/node/open-history";
import { nodeSourceFiles } from "../src/node/source-files";
import { nodeHttp } from "../src/node/http";
import { connect } from "../src/sync/connection";
import { secondsFor, timed } from "./command";

const tasks = 1000;
const timeOf = (commit: number) => 1_600_000_000 + commit * 600;
const data = (text: string) => `data ${text.length}\n${text}\n`;

/** The same tasks in every history. Each has three commits, of which the last closes it. */
function commitFor(at: number, commits: number) {
  const stride = commits / tasks;
  const [task, left] = [Math.floor(at / stride) + 1, stride - (at % stride)];
  const card = (status: string) =>
    `M 644 inline backlog/tasks/task-${task} - Part.md\n${data(`---\nid: task-${task}\ntitle: Part ${task}\nstatus: ${status}\n---\n`)}`;
  const code = Array.from({ length: 40 }, (_, line) => `line ${line} ${line % 8 ? "" : at}\n`).join(
    "",
  );
  return [
    `commit refs/heads/main\ncommitter Bench <> ${timeOf(at)} +0000\n`,
    data(`${left <= 3 ? `task-${task}: ` : ""}change ${at}\n\n${"Some words on why. ".repeat(8)}`),
    at === 0 ? `M 644 inline backlog/config.yml\n${data("project_name: Bench\n")}` : "",
    `M 644 inline src/part${at % 40}/file${at % 997}.js\n${data(code)}`,
    left === stride ? card("To Do") : left === 1 ? card("Done") : "",
    left === 1 && task % 10 === 0 ? `reset refs/tags/v1.${task}.0\nfrom refs/heads/main\n\n` : "",
  ].join("");
}

async function measure(commits: number) {
  const scratch = mkdtempSync(join(tmpdir(), "annals-bench-"));
  const folder = join(scratch, "project");
  const git = (args: string[], input?: string) =>
    execFileSync("git", ["-C", folder, "-c", "user.name=Bench", "-c", "user.email=", ...args], {
      input,
    });
  try {
    execFileSync("git", ["init", "-q", "-b", "main", folder]);
    git(
      ["fast-import", "--quiet"],
      Array.from({ length: commits }, (_, at) => commitFor(at, commits)).join(""),
    );
    git(["reset", "-q", "--hard"]);
    const log = await secondsFor(async () =>
      spawnSync("git", ["-C", folder, "log", "--numstat", "-M"], { stdio: "ignore" }),
    );
    const sync = (name: string, ...flags: string[]) =>
      timed(join(scratch, name), ["sync", "--source", `backlog:${folder}`, ...flags]);
    const [without, first] = [await sync("without", "--no-git"), await sync("with")];

    const { source, witness } = connect(
      { name: "backlog", kind: "backlog", where: folder, folder: "" },
      { http: nodeHttp, files: nodeSourceFiles, clock: nodeClock },
      undefined,
      { open: (place) => openHistory({ notes: scratch }, place) },
    );
    const facts = (await source.read({ depth: "full" })).tasks.map((task) => task.facts);
    const ask = () => witness.testify({ tasks: facts, named: [], recorded: [] });
    await ask();
    const later = [];
    for (let round = 0; round < 9; round++) {
      git(["commit", "-q", "--allow-empty", "-m", `task-${tasks}: one more`]);
      later.push(await secondsFor(ask));
    }
    const work = first.seconds - without.seconds;
    return {
      commits,
      "git log, s": +log.toFixed(1),
      "git's share of a first sync, s": +work.toFixed(1),
      ratio: +(work / log).toFixed(2),
      "peak MB": first.megabytes,
      "one new commit, ms": Math.round(1000 * later.sort((a, b) => a - b)[4]),
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const rows = [];
for (const commits of process.argv.length > 2 ? process.argv.slice(2) : [10_000, 100_000])
  rows.push(await measure(Number(commits)));
console.table(rows);
