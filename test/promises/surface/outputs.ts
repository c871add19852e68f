import { readFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { nodeClock } from "../../../src/node/clock";
import { SampleApi } from "../../../src/sources/sample/api";
import { annals, scratchFolder } from "../../support/command";
import { argumentsOf } from "../../support/command-tree";
import { pathsIn } from "../../support/disk";
import { modelAddress, run, standIns, trackerAddress } from "../in-process";
import { inputs, modelSays, writeFiles } from "../inputs";
import { shapeOf, type Surface } from "./surface";

const source = `--source roboco:${trackerAddress}`;

/** The exit code and the JSON of each command, as it really runs. A line here is never reworded. */
export async function outputSurface(): Promise<Surface> {
  const api = new SampleApi();
  const { model } = standIns(api.http);
  const cwd = scratchFolder();
  const env = {
    XDG_STATE_HOME: scratchFolder(),
    ANNALS_LLM_ENDPOINT: modelAddress,
    ANNALS_LLM_MODEL: "stand-in",
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  // What a sweep and triage find depends on the day.
  vi.spyOn(nodeClock, "now").mockReturnValue(Date.parse("2026-11-02T09:00:00Z"));
  writeFiles(cwd, { ...inputs, "src/.env": "KEY=none\n" });

  const surface: Surface = {};
  const keep = (line: string, code: unknown, json: unknown) => {
    if (line in surface) throw new Error(`"${line}" is there twice. Give it a "# remark".`);
    surface[line] = { "exit code": String(code), ...shapeOf(json) };
  };
  const wordsIn = (line: string) => argumentsOf(line.replace(/ # .*/, ""));
  const tried = async (line: string, input?: string) => {
    const { code, json } = await run(cwd, wordsIn(line), input);
    keep(line, code, json);
  };
  const started = async (line: string) => {
    const { code, stdout } = await annals([...wordsIn(line), "--json"], { cwd, env });
    keep(line, code, stdout ? JSON.parse(stdout) : undefined);
  };
  const edit = (title: string, change: (text: string) => string) => {
    const path = pathsIn(cwd).find((one) => one.includes(title));
    writeFiles(cwd, { [path]: change(readFileSync(join(cwd, path), "utf8")) });
  };

  await tried(`annals sync --vault v ${source} --dry-run`);
  await tried(`annals sync --vault v ${source} --all --pages`);
  await tried(`annals sync --vault v --source json:absent.json`);
  await tried(`annals sync --vault v ${source} --source json:absent.json`);
  await tried("annals pending --vault v");
  await tried("annals triage --vault v");
  await tried("annals sweep --vault v");
  await tried("annals sweep --vault v --dry-run");
  await tried(`annals alerts --vault v ${source}`);
  await tried("annals alerts --vault v --dismiss all");
  await tried("annals evidence 75a9f8c2 --vault v");
  await tried("annals trace 75a9f8c2 --vault v");
  await tried("annals search tide --vault v");
  await tried("annals export 75a9f8c2 --vault v --out tree.html");
  await tried(`annals reflect 75a9f8c2 --vault v --text Again. ${source} --send`);
  await tried("annals reflect --vault v --text Alone.");
  await tried("annals forget 4e940f1d --vault v");
  model.says = "The ramp is too steep at low water [1].";
  await tried("annals search tide --ask --vault v");
  model.says = modelSays.draft;
  await tried("annals narrate 75a9f8c2 --vault v --draft");
  await tried("annals narrate 75a9f8c2 --vault v --accept");
  await tried("annals narrate 75a9f8c2 --vault v --file -", "Gates work offline.");

  for (const id of ["aaaaaaaa", "bbbbbbbb"])
    api.bounce("Sign each ticket", { id: `${id}-0000-4000-8000-000000000000`, severity: "nit" });
  await tried(`annals sync --vault v ${source} # after a change`);
  await tried("annals waive aaaaaaaa --vault v --note Fine. --local");
  await tried(`annals waive bbbbbbbb --vault v --note Fine. ${source}`);

  edit("Sign each ticket", (text) => text.replace(/<!-- annals:end.*/, ""));
  edit("_Projects/Timetable", (text) => text.replace(/<!-- annals:end.*/, ""));
  await tried(`annals sync --vault v ${source} # with a damaged note`);
  await tried("annals doctor --vault v --offline # with a damaged note");
  await tried("annals repair --vault v");

  writeFiles(cwd, {
    "old/RoboCo/Tasks/gates/Board without a signal (75a9f8c2).md":
      "---\naliases:\n- 75a9f8c2\nstatus: completed\nteam: backend\ntags: [team/backend]\n---\n\n# Board without a signal\n\n## Narrative\nGates work offline.\n",
  });
  await tried(`annals adopt --vault old ${source}`);
  await tried(`annals adopt --vault old ${source} --apply`);
  await tried("annals pages --vault old");
  await tried("annals rename-source roboco ferry --vault old");
  const shape = { path: "{id}", properties: { status: "state" } };
  writeFiles(cwd, { "old/.obsidian/plugins/task-annals/data.json": JSON.stringify({ shape }) });
  await tried("annals reshape --vault old --dry-run");
  await tried("annals reshape --vault old --move-all");

  await tried("annals audit import asked.md --out questions.md");
  await tried("annals audit plan questions.md # unfinished");
  await tried("annals audit answer questions.md Q1 --verdict bug --text Drop.");
  await tried("annals audit show questions.md");
  await tried("annals audit answer questions.md Q2 --verdict bug --text Catch.");
  await tried("annals audit answer questions.md");
  await tried("annals audit plan questions.md");
  await tried("annals audit check plan.md");
  await tried("annals audit tasks plan.md --format beads --out tasks.jsonl");
  await tried("annals audit status questions.md --vault old");
  edit("questions.md", (text) => text.replace("Q2.", "Q1."));
  await tried("annals audit check questions.md");
  await tried("annals audit check questions.md --fix");
  model.says = modelSays.audit;
  await tried("annals audit review src --out found.md --dry-run");
  await tried("annals audit review src --out found.md");

  model.says = modelSays.review;
  await tried("annals review run Plans/login.md --repo .");
  await tried("annals review run Plans/login.md --repo . # a second round");
  await tried("annals review show Plans/login.review-1.md");
  await tried("annals review check Plans/login.review-1.md --repo .");
  await tried("annals review false-positive Plans/login.review-1.md A1 --reason Unused.");
  await tried("annals review check Plans/login.review-1.md --repo . # after a dismissal");
  await tried("annals review export Plans/login.review-1.md");
  await tried("annals review export Plans/login.review-1.md --out found.sarif");
  await tried("annals review export --vault v --format csv");
  await tried("annals review import found.sarif");
  writeFiles(cwd, { "unread.md": "Verdict: PASS\n\n## Findings\n\n### A1. The gate opens\n" });
  await tried("annals review check unread.md --repo .");
  await tried("annals review label unread.md 5 --as high");

  // These need the built package, or the way in which its process ends.
  await started("annals demo --vault demo");
  await started("annals why src/fare.js:3 --vault demo");
  await tried("annals evidence fares-3 --vault demo");
  await tried("annals mark fares-3 --outcome dropped --vault demo");
  await tried("annals report --period 2026 --vault demo");
  await tried("annals tie fares-1 338bf3e9 --vault demo");
  await started("annals install --vault demo");
  await started("annals mcp --vault demo");
  await started("annals pending --no-such-flag");
  await started("annals audit show absent.md");
  await tried("annals doctor --vault demo");
  return surface;
}
