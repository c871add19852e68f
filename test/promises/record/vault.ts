import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { saveDeviceChoices } from "../../../src/node/device-choices";
import { fileIndex } from "../../../src/node/note-index";
import { stateFile } from "../../../src/node/state-file";
import { SampleApi } from "../../../src/sources/sample/api";
import { sampleStory } from "../../../src/sources/sample/story";
import { pathsIn } from "../../support/disk";
import { modelAddress, run, standIns, trackerAddress } from "../in-process";
import { inputs, modelSays, writeFiles } from "../inputs";
import { written } from "../written";

const settingsPath = ".obsidian/plugins/task-annals/data.json";

/** Lives a short history in a vault through the command, which leaves one of all that we store. */
export async function liveHistory(vault: string) {
  const { projects, agents } = sampleStory();
  const api = new SampleApi({ tasks: [], findings: [], projects, agents });
  api.auth = { mode: "token", token: written.token };
  vi.stubEnv("ROBOCO_AGENT_TOKEN", written.token);
  const { model, http } = standIns(api.http);

  const annals = async (...args: string[]) => {
    const { code, json } = await run(vault, args);
    // A review that fails its plan has done its job.
    expect(code, JSON.stringify(json)).toBe(json.verdict === "FAIL" ? 1 : 0);
  };
  const idOf = (title: string) => api.task(title).id;
  const narrate = (title: string, ...args: string[]) => annals("narrate", idOf(title), ...args);
  const fileOf = (name: string) => pathsIn(vault).find((path) => path.includes(name));
  const edit = (name: string, from: RegExp, to: string) => {
    const text = readFileSync(join(vault, fileOf(name)), "utf8");
    expect(text).toMatch(from);
    writeFiles(vault, { [fileOf(name)]: text.replace(from, to) });
  };
  const append = (name: string, words: string) => edit(name, /$/, `\n${words}\n`);
  const project_id = projects.find(({ name }) => name === "Ticket Gates").id;
  const add = (title: string, fields = {}) =>
    api.add({ title, project_id, assigned_to: agents[0].id, ...fields }).id;
  const finish = (title: string, fields = {}) => api.complete(add(title, fields));

  const sources = written.settings.sources.map((one) => ({ ...one, ...written.laterOfSource }));
  writeFiles(vault, {
    ...inputs,
    [settingsPath]: JSON.stringify({
      ...written.settings,
      ...written.laterSettings,
      sources,
    }),
  });
  await saveDeviceChoices(vault, {
    by: written.author,
    endpoint: modelAddress,
    model: "stand-in",
    repo: ".",
  });

  const ramp = add("Mend the ramp", {
    description: "Lorries ground at low water.",
    acceptance_criteria: ["A lorry boards at low water"],
  });
  const rail = add("Weld the rail", { parent_task_id: ramp, description: "The rail is loose." });
  const finding = api.bounce(rail, { severity: "nit", actual: "The paint is uneven" });
  for (const id of [rail, ramp]) api.complete(id);
  for (const title of ["Paint the gangway", "Light the quay", "Set the clock", "Ring the bell"])
    finish(title);
  for (const title of ["Sweep the deck", "Count the ropes", "Sell the dinghy", "Test the horn"])
    finish(title);
  const survey = add("Survey the berth");
  add("Dredge the berth", { dependency_ids: [survey, add("Hire a dredger")] });
  await annals("sync", "--source", `roboco:${trackerAddress}`, "--name", "ferry");

  await annals("waive", finding.id, "--local", "--note", written.waiver);
  await narrate("Mend the ramp", "--text", written.replaced);
  await narrate("Mend the ramp", "--text", written.narrative);
  await narrate("Set the clock", "--text", written.stale);
  await narrate("Count the ropes", "--text", written.firstHolder);
  await narrate("Sweep the deck", "--not-needed");
  model.says = modelSays.draft;
  await narrate("Light the quay", "--draft");
  model.says = written.accepted;
  await narrate("Ring the bell", "--draft");
  await narrate("Ring the bell", "--accept");
  await annals("forget", idOf("Test the horn"));
  rmSync(join(vault, fileOf("Test the horn")));
  append("Mend the ramp", written.section);
  edit("Mend the ramp", /^---\n/, `$&${written.properties}\n`);
  edit("Mend the ramp", /^Lorries ground at low water\.$/m, `$&\n${written.rescued}`);
  writeFiles(vault, { [written.movedTo]: "" });
  renameSync(join(vault, fileOf("Mend the ramp")), join(vault, written.movedTo));

  const reused = idOf("Count the ropes");
  for (const title of ["Count the ropes", "Sell the dinghy"]) api.delete(title);
  api.complete(survey);
  finish("Oil the hands", { parent_task_id: idOf("Set the clock") });
  await annals("sync");
  finish("Splice the cable", { id: reused });
  // Only the note that is written now has this shape, as nobody applies it to the rest.
  const settings = readFileSync(join(vault, settingsPath), "utf8");
  const shape = { ...written.shape, path: undefined, properties: { status: "state", team: false } };
  writeFiles(vault, { [settingsPath]: JSON.stringify({ ...JSON.parse(settings), shape }) });
  await annals("sync");
  expect(readFileSync(join(vault, fileOf("Splice the cable")), "utf8")).toContain("\nstate: ");

  await annals("mark", idOf("Sweep the deck"), "--outcome", "dropped", "--note", "It rained.");
  await annals("report", "--period", "2000..2100", "--summary", "The quay is in good repair.");
  await annals("sweep");
  await annals("reflect", ramp, "--text", written.reflection);
  append("_Sources/", written.ledgerRemark);
  append("_Projects/", written.onPage);
  append("_Sweeps/", written.onSweep);

  for (const folder of ["Audit", "Open audit"])
    await annals("audit", "import", "asked.md", "--out", `${folder}/questions.md`);
  rmSync(join(vault, "asked.md"));
  const audit = "Audit/questions.md";
  await annals("audit", "answer", audit, "Q1", "--verdict", "bug", "--text", written.answers[0]);
  const verdict = ["--verdict", "intended behavior", "--text", written.answers[1]];
  await annals("audit", "answer", audit, "Q2", ...verdict);
  await annals("audit", "plan", audit);
  append("Audit/plan.md", written.onPlan);

  model.says = modelSays.review;
  await annals("review", "run", "Plans/login.md");
  const review = "Plans/login.review-1.md";
  await annals("review", "false-positive", review, "A1", "--reason", written.dismissal);

  // The command keeps an index only for a large vault.
  const padding = Array.from({ length: 500 }, (_, at) => [`x/${at}.md`, ""]);
  writeFiles(vault, Object.fromEntries(padding));
  await annals("sync");
  rmSync(join(vault, "x"), { recursive: true });
  const index = await fileIndex(stateFile(vault, "index")).load();
  expect(index.get(written.movedTo)).toHaveProperty("agreesWith");
  return { api, http };
}
