import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { version } from "../../manifest.json";
import { checkNode, checkPlugin, checkSettings } from "../../src/cli/doctor/set-up";
import { sample, settingsIn, vaultWith } from "./configured-vault";

const plugin = ".obsidian/plugins/task-annals";
const installed = {
  [`${plugin}/main.js`]: "",
  [`${plugin}/styles.css`]: "",
  [`${plugin}/manifest.json`]: { version },
  ".obsidian/community-plugins.json": ["task-annals"],
};
const faultsOf = (run: { json: () => any }) =>
  run.json().checks.filter(({ status }) => status === "problem" || status === "warning");

async function refusingServer() {
  const requests: (string | undefined)[] = [];
  const server = createServer((request, response) => {
    requests.push(request.headers.authorization);
    response.writeHead(401).end("{}");
  });
  await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => void server.close());
  return { requests, url: `http://127.0.0.1:${(server.address() as any).port}` };
}

describe("annals doctor", () => {
  it("finds nothing in a sound vault, then names each spoilt note, and writes nothing", async () => {
    const settings = { sources: [sample], pages: true };
    const vault = vaultWith({ ...installed, [settingsIn(".obsidian")]: settings });
    await vault.run("sync");
    const sound = await vault.run("doctor");
    expect(sound).toMatchObject({ code: 0, stdout: expect.stringContaining("Nothing is wrong.") });

    const read = (path: string) => readFileSync(join(vault.root, path), "utf8");
    const [damaged, copied, conflicted, newer] = vault
      .paths()
      .filter((path) => /^Task Annals\/Ticket Gates\/.*md$/.test(path));
    const page = vault.find("_Weeks/");
    for (const path of [damaged, page])
      vault.put(path, read(path).replace(/<!-- annals:end.*/, ""));
    vault.put(`${copied} (conflict).md`, read(copied));
    vault.put(conflicted, `${read(conflicted)}\n<<<<<<< HEAD\nMine\n=======\nYours\n>>>>>>> b\n`);
    vault.put(newer, read(newer).replace('"v":1', '"v":99'));
    const snapshot = () => vault.paths().map((path) => (path.endsWith(".md") ? read(path) : path));
    const before = snapshot();
    const spoilt = await vault.run("doctor", "--json");
    expect(spoilt.code).toBe(1);
    expect(
      faultsOf(spoilt).map(({ name, files }) => [name, files.map((f) => f.path).sort()]),
    ).toEqual([
      ["damaged", [damaged, page].sort()],
      ["duplicate", [`${copied} (conflict).md`]],
      ["conflicted", [conflicted]],
      ["newer-format", [newer]],
    ]);
    expect(snapshot()).toEqual(before);

    const repaired = (await vault.run("repair", "--json")).json();
    expect(repaired).toMatchObject({ notes: [{ path: damaged }], pages: [{ path: page }] });
  });

  it("tries each source, the model and the repository, whatever the others do", async () => {
    const { url, requests } = await refusingServer();
    const sources = [
      { name: "gone", kind: "beads", where: "nowhere" },
      { name: "misspelt", kind: "baeds", where: "." },
      { name: "locked", kind: "json", where: `${url}/tasks.json` },
      { name: "spoilt", kind: "json", where: "tasks.json" },
      sample,
    ];
    const vault = vaultWith({ ...installed, [settingsIn(".obsidian")]: { sources } });
    vault.put("tasks.json", { version: 1, tasks: [{ id: "t1" }] });
    const flags = ["--endpoint", url, "--model", "m", "--repo", "nowhere", "--json"];
    const offline = await vault.run("doctor", "--offline", ...flags);
    expect(faultsOf(offline)).toHaveLength(4);
    expect(requests).toEqual([]);

    expect(faultsOf(await vault.run("doctor", ...flags))).toMatchObject([
      { name: "gone", message: expect.stringContaining(join(vault.root, "nowhere")) },
      { name: "misspelt", message: expect.stringContaining('Did you mean "beads"?') },
      { name: "locked", message: expect.stringContaining("ANNALS_JSON_TOKEN") },
      { name: "spoilt", message: expect.stringContaining("1 record cannot be read") },
      { topic: "model", message: expect.stringMatching(/key/i) },
      { topic: "repository", message: expect.stringContaining("not a folder") },
    ]);

    vault.env.ANNALS_JSON_TOKEN = "s3cret";
    const unconfirmed = await vault.run("doctor", "--name", "locked");
    expect(unconfirmed).toMatchObject({ code: 1, stdout: expect.stringContaining("--source") });
    expect(unconfirmed.stdout + requests.join()).not.toContain("s3cret");
  });

  it("goes on past unreadable settings, and exits with 2 only when there is no vault", async () => {
    const vault = vaultWith({ ...installed, [settingsIn(".obsidian")]: "{" });
    const [run, lost] = await Promise.all([
      vault.run("doctor", "--json"),
      vault.run("doctor", "--vault", "missing"),
    ]);
    expect(run.code).toBe(1);
    expect(faultsOf(run)).toMatchObject([{ message: expect.stringContaining("not valid JSON") }]);
    expect(run.json().checks.at(-1).topic).toBe("notes");
    expect(lost).toMatchObject({ code: 2, stderr: expect.stringContaining("Check the path") });
  });

  it.each([
    ["missing", { ".obsidian/app.json": {} }, "problem", "annals install"],
    ["incomplete", { [`${plugin}/manifest.json`]: { version } }, "problem", "annals install"],
    ["off", { ...installed, ".obsidian/community-plugins.json": [] }, "problem", "switch on"],
    [
      "older",
      { ...installed, [`${plugin}/manifest.json`]: { version: "0.0.1" } },
      "warning",
      "annals install",
    ],
    [
      "newer",
      { ...installed, [`${plugin}/manifest.json`]: { version: "100.0.0" } },
      "warning",
      "Update the command",
    ],
    [
      "in one of two config folders",
      { ...installed, ".phone/app.json": {} },
      "warning",
      "--config-folder .phone",
    ],
  ])("has a remedy for a plugin that is %s", async (_state, files, status, remedy) => {
    expect((await checkPlugin(vaultWith(files).root)).at(-1)).toMatchObject({
      status,
      remedy: expect.stringContaining(remedy),
    });
  });

  it.each([
    [{ version: 2 }, "problem", "Update Task Annals."],
    [{ sources: [sample, sample] }, "problem", "the same name"],
    [{ intervalSeconds: "soon" }, "problem", "intervalSeconds"],
    ["", "ok", "0 sources"],
    ['\uFEFF{"folder":"Log"}\r\n', "ok", '"Log"'],
  ])("judges the settings %j as the plugin does", async (settings, status, words) => {
    const { root } = vaultWith({ [settingsIn(".team")]: settings });
    expect(await checkSettings(root)).toEqual({ status, message: expect.stringContaining(words) });
  });

  it("compares versions of Node by number", () => {
    const statuses = ["20.9.0", "20.19.0", "100.0.0"].map((one) => checkNode(one).status);
    expect(statuses).toEqual(["problem", "ok", "ok"]);
  });
});
