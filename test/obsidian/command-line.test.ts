import { expect, test } from "vitest";
import { SampleApi } from "../../src/sources/sample/api";
import { openVault } from "../host/driver";
import { deviceModel } from "../support/device-model";
import { startModelEndpoint } from "../support/model-endpoint";
import { served } from "../support/roboco";
import { frontEnds } from "./front-ends";
import { approved, rootTitle, settingsFor, subtaskTitle, syncedVault } from "./synced-vault";

test("the queue, a narrative and a report are those of the annals command", async () => {
  const { plugin, command } = await frontEnds({ desktop: true });
  const terminal = async (verb: string, ...words: string[]) =>
    JSON.parse(await plugin.terminal(verb, ...words, "format=json"));
  const queue = await command("pending", "--all");
  expect(queue.roots.length).toBeGreaterThan(1);
  expect(await terminal("pending", "all")).toEqual(queue);

  const [{ id, path, completedAt }] = queue.roots;
  const text = "Gates work offline.\n\nSee C:\\new.";
  expect(
    await terminal(
      "narrate",
      `task=${id}`,
      "text=Gates work offline.\\n\\nSee C:\\\\new.",
      "by=Ana",
    ),
  ).toEqual(await command("narrate", id, "--text", text, "--by", "Ana"));
  await expect.poll(() => plugin.read(path)).toMatch(/Gates work offline\.\n\nSee C:\\+new\./);
  await expect.poll(() => plugin.read(path)).toContain("narrative_by: Ana");

  const year = completedAt.slice(0, 4);
  const { file, ...report } = await command("report", "--period", year);
  expect([file, report.shipped.length > 0]).toEqual([null, true]);
  await expect.poll(() => plugin.terminal("report", `period=${year}`, "format=md")).toMatch(/^# /);
  await expect.poll(plugin.notes).not.toContain(report.path);
  expect(await terminal("report", `period=${year}`)).toEqual(report);
  await expect.poll(plugin.notes).toContain(report.path);
});

test("a sync uses the app's token, even when the command is what starts the app", async () => {
  const api = new SampleApi();
  api.auth = { mode: "token", token: "kept-by-the-app" };
  const where = await served(api.http);
  const vault = await openVault({
    settings: settingsFor({ where, secretId: "tracker" }),
    localStorage: {
      ...approved,
      "task-annals:stopped:roboco": "yes",
      [`task-annals:secret:roboco:${where}`]: "tracker",
    },
    secrets: { tracker: "kept-by-the-app" },
    desktop: true,
  });
  const { terminal } = vault;
  expect(await terminal("sync", "dry-run")).toMatch(/^created: [^]*nothing was written\)$/);
  await expect.poll(vault.notes).toEqual([]);

  const files = await vault.files();
  await vault.visit();
  await vault.boot(files, { layout: false });
  const answer = terminal("sync");
  await vault.finishLayout();
  await expect.poll(() => answer).toMatch(/^roboco: \d+ created/);
  expect(await terminal("pending")).toMatch(
    new RegExp(`^roboco/\\S+\tpending\t\\S+\t${rootTitle}$`, "m"),
  );
  api.update(subtaskTitle, { description: "Reworded." });
  expect(await terminal("sync", "source=roboco")).toMatch(/^roboco: \d updated/);
});

test("a source that nobody has started on this device stays as it is", async () => {
  const api = new SampleApi();
  const settings = settingsFor({ where: await served(api.http) });
  const { terminal } = await openVault({ settings, desktop: true });
  expect(await terminal("sync")).toBe(
    'Error: roboco: Its first sync waits for you. Run "Sync now" in the app.',
  );
  expect(api.requests).toEqual([]);
});

test("a draft comes from this device's model, and is a person's only once accepted", async () => {
  const { endpoint } = await startModelEndpoint(["Gates now work offline."]);
  const { vault, root } = await syncedVault({
    localStorage: { ...approved, ...deviceModel(endpoint) },
  });
  const { terminal } = vault;
  expect(await terminal("narrate", `task=${root}`, "draft")).toContain("This is a draft.");
  await expect.poll(() => vault.read(root)).toContain("narrative: draft");
  expect(await terminal("narrate", `task=${root}`, "accept")).toBe(`Saved: ${root}`);
  await expect.poll(() => vault.read(root)).toContain("narrative: written");
});

test("a mistyped command says what to write, and changes nothing", async () => {
  const { vault, root } = await syncedVault();
  const { terminal } = vault;
  const [before, task] = [await vault.files(), `task=${root}`];
  for (const [[verb, ...words], answer] of [
    [["sync", "--dry-run"], '"--dry-run" is not known here. Did you mean "dry-run"?'],
    [["sync", "dry-run=no"], '"dry-run" takes no value'],
    [["sync", "source=other"], 'There is no source named "other"'],
    [["pending", "format=csv"], 'Write "format" as format=text|json.'],
    [["pending", "period=March"], '"March" is not a period'],
    [["narrate", task, "text"], 'Write "text" as text=<text>.'],
    [["narrate", task, "text=Done.", "not-needed"], "Give exactly one of"],
    [["narrate", "task=none", "text=Done."], 'No note in this vault has the id "none"'],
    [["report", "format=json"], '{"error":"Give one of a period'],
  ] as const)
    expect(await terminal(verb, ...words)).toContain(answer);
  await expect.poll(vault.files).toEqual(before);
});
