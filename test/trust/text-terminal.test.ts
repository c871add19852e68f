import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "papaparse";
import { expect, it } from "vitest";
import { allAwkward, awkwardTasks, steering } from "../support/awkward";
import { annals, scratchFolder } from "../support/command";
import { startModelEndpoint } from "../support/model-endpoint";
import { issue, reviewedRepository, reviewText } from "../support/reviewed-repository";

const text = `${allAwkward}\nFORGED LINE`;
const line = text.replace(/[\r\n\u2028]|<!-- hidden/g, " ");

/** Runs a command for people and for programs. What either prints cannot steer a terminal. */
async function printed(args: string[], options: Parameters<typeof annals>[1]) {
  const [plain, json] = await Promise.all([
    annals(args, options),
    annals([...args, "--json"], options),
  ]);
  const said = plain.stdout + plain.stderr;
  expect.soft(steering.exec(said + json.stdout + json.stderr)?.[0], args[0]).toBeUndefined();
  expect(said, args.join(" ")).toMatch(/forged/i);
  return { said, json: json.json() };
}

async function syncedFolder(tasks: object[]) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "tasks.json"), JSON.stringify({ version: 1, tasks }));
  const sync = ["sync", "--vault", "vault", "--source", "json:tasks.json"];
  await annals(sync, { cwd });
  return { cwd, sync };
}

it("prints a tracker's text within lines of its own, and gives programs the same text", async () => {
  const tasks = awkwardTasks(text);
  const lone = { ...tasks[0], id: "a\u009b\nFORGED" };
  const { cwd, sync } = await syncedFolder([...tasks, lone, { id: `${text}3`, title: 5 }]);
  const inVault = ["--vault", "vault"];
  for (const args of [
    [...sync, "--dry-run"],
    ["pending", ...inVault],
    ["triage", ...inVault],
    ["search", "forged", ...inVault],
  ]) {
    const { said, json } = await printed(args, { cwd });
    expect.soft(said, args[0]).not.toMatch(/^\s*FORGED/m);
    if (args[0] === "pending") expect(json.roots.map(({ title }: any) => title)).toContain(text);
  }
  expect((await printed(["waive", "f2", "--note", "No", ...inVault], { cwd })).json.error).toMatch(
    /fits/,
  );
});

it("prints a model's reply, its failure, and a mistyped argument as text", async () => {
  const { cwd } = await syncedFolder(awkwardTasks(text));
  const ask = ["search", "forged", "--ask", "--vault", "vault"];
  for (const reply of [text, { status: 400, body: { error: { message: text.slice(-130) } } }])
    await printed(ask, { cwd, env: (await startModelEndpoint([reply])).env });
  await printed([`--${line}`], { cwd });
});

it("prints an audit, a review and the lines that it cites as text", async () => {
  const { root: cwd, write } = reviewedRepository();
  write("src/login.ts", `${line}\n${text.slice(-110).replaceAll("\n", "")}\n`);
  const short = line.slice(-110);
  write("questions.md", `## ${short}\n\n### Q1. ${short}\n- **Answer:**\n`);
  write("review.md", reviewText("FAIL", [issue("A1", { title: short, Description: line })]));
  await printed(["audit", "show", "questions.md"], { cwd });
  await printed(["review", "check", "review.md"], { cwd });
});

it("prints findings as SARIF that parses, and as CSV in which no cell is a formula", async () => {
  const starts = ["\u001b[31m=FORGED(1)", "\u202E@FORGED(1)", "a\u2028=FORGED(1)", text];
  const findings = starts.map((actual, id) => ({ id, severity: "nit", status: "open", actual }));
  const { cwd } = await syncedFolder([{ id: "a", title: "A", state: "completed", findings }]);
  const exported = async (format: string) =>
    (await annals(["review", "export", "--vault", "vault", "--format", format], { cwd })).stdout;

  const { results } = JSON.parse(await exported("sarif")).runs[0];
  expect(results.map(({ message }: any) => message.text).sort()).toEqual(
    starts.map((actual) => `Actual: ${actual}`).sort(),
  );
  const { data, errors } = parse<string[]>((await exported("csv")).trim());
  expect([errors, data.length]).toEqual([[], starts.length + 1]);
  expect(data.flat().filter((cell) => /^\s*[=+@-]/m.test(cell))).toEqual([]);
});
