import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { beadsProject, closedIssue } from "../support/beads";
import { annals } from "../support/command";
import { beads, gitProject, issue } from "../support/git-project";
import { folderWith } from "../support/source-ports";

const audit = `## Orders

### Q1. Stock can go negative
- **Where:** \`src/stock.ts:2\`
- **Recommendation:** Lock the row.
- **Answer:** bug — As in Q2, and since shop-9.

### Q2. =Refunds, "twice"
- **Answer:** bug

### Q3. Receipts are late
- **Answer:** improvement

### Q4. Is one currency enough?
`;

async function planned(cwd: string, folder = "Shop") {
  folderWith({ [`${folder}/questions.md`]: audit }, cwd);
  const run = (line: string) => annals(["audit", ...line.split(" ")], { cwd: join(cwd, folder) });
  const json = async (line: string) => {
    const { code, stdout, stderr } = await run(`${line} --json`);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  expect((await json("plan questions.md --partial")).open).toEqual(["Q4"]);
  const path = (name: string) => join(cwd, folder, name);
  const read = (name: string) => readFileSync(path(name), "utf8");
  const edit = (name: string, old: string | RegExp, now: string) =>
    writeFileSync(path(name), read(name).replace(old, now));
  return { run, json, read, edit, path };
}

describe("from an audit to finished work", { timeout: 60_000 }, () => {
  it.each(["beads", "csv", "markdown"])("adds only what is missing to a %s file", async (form) => {
    const { json, read, edit } = await planned(folderWith({}));
    const write = () => json(`tasks plan.md --format ${form} --out out/tasks`);
    edit("plan.md", "### WP03: Receipts are late", "### ~~WP03: Receipts are late~~");
    expect(await write()).toMatchObject({ written: ["WP01", "WP02"], leftOut: ["WP03"] });
    const first = read("out/tasks");
    expect(first).toMatch(
      /From question Q1, work package WP01, of the audit 001-shop[^]*Lock the row/,
    );
    expect(await write()).toMatchObject({ written: [], existing: ["WP01", "WP02"] });
    edit("plan.md", "~~WP03: Receipts are late~~", "WP03: Receipts are late");
    expect(await write()).toMatchObject({ written: ["WP03"] });
    expect(read("out/tasks").startsWith(first)).toBe(true);
    if (form !== "csv") return;
    const { data } = Papa.parse<any>(read("out/tasks").trim(), { header: true });
    expect(data.map(({ Title }) => Title)[1]).toBe(`'=Refunds, "twice"`);
  });

  it("refuses a tracker's own file, the plan itself, and a file that is no plan", async () => {
    const { file, vault } = beadsProject([closedIssue("shop-9")]);
    const { run } = await planned(vault);
    const refusal = async (line: string) => (await run(`tasks ${line}`)).stderr;
    expect(await refusal(`plan.md --format beads --out ${file}`)).toContain("belongs to a tracker");
    cpSync(file, join(vault, "Shop/copy.jsonl"));
    expect(await refusal("plan.md --format beads --out copy.jsonl")).toContain("Name a new file");
    expect(await refusal("plan.md --format markdown --out plan.md")).toContain("Name another file");
    expect(await refusal("questions.md --format csv --out a.csv")).toContain("It is not a plan");
  });

  it.each(["in", "outside"])("follows each question of an audit %s the vault", async (where) => {
    const { project, vault, sync, exportIssues } = beadsProject([]);
    const { json, read, edit, path } = await planned(where === "in" ? vault : project);
    // Its questions have the same ids and titles.
    await planned(vault, "Other");
    const source = `--vault ${vault} --source beads:${project}`;
    const status = () => json(`status questions.md ${source}`);
    const works = async () => (await status()).questions.map(({ work }: any) => work).join();
    expect(await works()).toBe("planned,planned,planned,none");

    await json("tasks plan.md --format beads --out t.jsonl --prefix shop");
    const [one, two, three] = read("t.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const closed = (issue: object, close_reason: string) => ({
      ...issue,
      status: "closed",
      close_reason,
    });
    exportIssues([closedIssue("shop-9"), one, two]);
    expect(await annals(sync)).toMatchObject({ code: 0 });
    expect(await works()).toBe("open,open,planned,none");
    const again = await json(`tasks plan.md --format csv --out t.csv ${source}`);
    expect(again.written).toEqual(["WP03"]);

    exportIssues([
      closedIssue("shop-9"),
      closed({ ...one, title: "Lock" }, "Locked."),
      closed(two, "Won't fix"),
      three,
    ]);
    expect(await annals(sync)).toMatchObject({ code: 0 });
    expect(await status()).toMatchObject({
      fixed: 1,
      toFix: 3,
      questions: [
        { work: "done", tasks: [{ id: `beads/${one.id}`, state: "shipped" }] },
        { work: "planned", tasks: [{ state: "dropped" }] },
        { work: "open", tasks: [{ path: null }] },
        { work: "none" },
      ],
    });
    expect(read("questions.md")).toBe(audit);

    edit("questions.md", "### Q1.", "### Q1. A new one\n\n### Q7.");
    expect(await works()).toBe("none,done,planned,open,none");

    // The next audit in this folder has a WP01 of its own.
    rmSync(path("plan.md"));
    writeFileSync(path("questions.md"), "### Q1. Prices drift\n- **Answer:** bug\n");
    await json("plan questions.md");
    edit("plan.md", /created: .*/, 'created: "2099-01-01"');
    expect(await works()).toBe("planned");
  });

  it("gives the release of a task that was typed by hand, and takes no passing mention for work", async () => {
    const project = gitProject();
    const description = "From the audit's Q1. Leaves Q3 alone.";
    const tasks = (day?: number) => beads(issue("k-1", "Q1: lock the row", day, { description }));
    project.commit(1, "Start", tasks());
    project.commit(3, "k-1: lock the row", { ...tasks(3), "src/stock.ts": "lock();\n" });
    project.git("tag", "v1.2.0");
    await planned(project.vault);
    await project.sync();
    const { questions } = await project.ask("audit", "status", "Shop/questions.md");
    expect(questions.map(({ work }: any) => work)).toEqual(["done", "planned", "planned", "none"]);
    expect(questions[0].tasks).toMatchObject([{ release: "v1.2.0" }]);
  });

  it("writes Backlog.md's files beside the tracker, and never into it", async () => {
    const task = "---\nid: SHOP-7\ntitle: Old\nstatus: Done\n---\n";
    const project = folderWith({
      "backlog/completed/shop-7 - Old.md": task,
      "board/shop-7 - Old.md": task,
    });
    const vault = folderWith({});
    const { json } = await planned(vault);
    for (const [format, out] of [
      ["backlog", "backlog/tasks"],
      ["backlog", "board"],
      ["beads", ".beads/issues.jsonl"],
    ] as const) {
      const args = [
        "audit",
        "tasks",
        join(vault, "Shop/plan.md"),
        "--format",
        format,
        "--out",
        join(project, out),
      ];
      expect(await annals(args)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("belongs to a tracker"),
      });
    }
    const write = () => json("tasks plan.md --format backlog --out new --prefix shop --first 8");
    await write();
    expect((await write()).written).toEqual([]);
    cpSync(join(vault, "Shop/new"), join(project, "backlog/tasks"), { recursive: true });
    expect(readdirSync(join(project, "backlog/tasks"))).toContain(
      "shop-8 - Stock-can-go-negative.md",
    );
    const { questions } = await json(
      `status questions.md --vault ${vault} --source backlog:${project}`,
    );
    expect(questions[1].tasks).toMatchObject([
      { id: "backlog/SHOP-9", title: '=Refunds, "twice"' },
    ]);
  });
});
