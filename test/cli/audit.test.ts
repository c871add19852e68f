import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { sample } from "../audits/sample";
import { annals, scratchFolder } from "../support/command";
import { startModelEndpoint } from "../support/model-endpoint";

function folderWith(files: Record<string, string>) {
  const cwd = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const run = (args: string, options = {}) =>
    annals(["audit", ...args.split(" ")], { cwd, ...options });
  return { cwd, run, read: (path: string) => readFileSync(join(cwd, path), "utf8") };
}

const proposal = (title: string, path: string, line: number) => ({
  theme: "Stock",
  title,
  citations: [{ path, line }],
  why: "It <% drifts",
  question: "Why?",
});

describe("annals audit", { timeout: 60_000 }, () => {
  it("says what is left after the last question, and writes the plan with one key", async () => {
    const { run, read } = folderWith({ "questions.md": "### Q1. One?\n\n### Q2. Two?\n" });
    const early = await run("answer questions.md", { input: "s\n1\n1\nw\n" });
    expect(early.stdout.match(/Still without a verdict: 1\.\ns first open one/g)).toHaveLength(2);
    expect(() => read("plan.md")).toThrow();
    const { stdout, code } = await run("answer questions.md", { input: "1\nw\n" });
    expect([stdout, code]).toEqual([expect.stringContaining("Wrote plan.md: 2 work packages"), 0]);
  });

  it("goes from a piped session with a detour to a plan", async () => {
    const { run, read } = folderWith({ "questions.md": sample, "src/stock.ts": "a\nstock -= 1\n" });
    const { env, requests } = await startModelEndpoint(["Nothing locks it."]);
    expect((await run("plan questions.md --json")).json().open).toEqual(["Q1", "Q2", "Q3"]);
    const input = "c\nk\n? Is it locked\n1 Lock it\ny\n5\nu\nAfter the move\n3\n";
    const session = await run("answer questions.md --repo . --json", { input, env });
    expect(session.json()).toEqual({ questionCount: 3, answeredCount: 3, verdictCount: 3 });
    expect(requests[0]?.messages[1]?.content).toContain("stock -= 1");
    expect(read("questions.md")).toMatch(
      /bug — Lock it\n[^]*stock -= 1[^]*approved improvement — Yes, good idea[^]*deferred — After the move\n$/,
    );
    expect((await run("plan questions.md --json")).json()).toMatchObject({
      ok: true,
      packages: [{ name: "WP01" }, { name: "WP02" }],
    });
  });

  it("fails a wrong count until it is fixed, and never imports over a file", async () => {
    const { run, read } = folderWith({ "a.md": sample.replace("count: 3", "count: 9") });
    expect((await run("check a.md")).code).toBe(1);
    expect((await run("check a.md --fix")).code).toBe(0);
    expect((await run("import a.md --out a.md")).code).toBe(2);
    expect((await run("answer a.md Q1 --verdict maybe")).code).toBe(2);
    expect(read("a.md")).toBe(sample);
  });

  it("reviews without ignored files or secrets, drops false citations, and resumes", async () => {
    const { cwd, run, read } = folderWith({
      "repo/.gitignore": "tmp/\rout/\n",
      "repo/out/a.js": "PRIVATE",
      "repo/.env": "PRIVATE",
      "repo/db.ts": 'const password = "PRIVATE12345";',
      "repo/logo.png": "PRIVATE\0",
      "repo/a.ts": "stock -= 1;\n".repeat(60),
      "repo/b.ts": "mail();\n".repeat(60),
      "outside.ts": "PRIVATE",
    });
    symlinkSync(join(cwd, "outside.ts"), join(cwd, "repo/link.ts"));
    const { env, requests } = await startModelEndpoint([
      JSON.stringify({
        questions: [
          proposal("Real", "a.ts", 2),
          proposal("Past the end", "a.ts", 61),
          proposal("No file", "c.ts", 1),
        ],
      }),
      { status: 401, body: {} },
      JSON.stringify({ questions: [proposal("Mail: `bug`", "b.ts", 1)] }),
    ]);
    const command = "review repo --out q.md --request-size 500 --json";
    const first = await run(command, { env });
    expect([first.code, first.json().droppedCitations]).toEqual([1, 2]);
    expect(first.stderr).toContain(`To send to stand-in at ${env.ANNALS_LLM_ENDPOINT}`);
    expect((await run(command, { env })).json()).toMatchObject({
      questionCount: 2,
      answeredCount: 0,
      files: ["b.ts", ".gitignore"],
      failures: [],
    });
    expect(JSON.stringify(requests)).not.toContain("PRIVATE");
    expect(read("q.md")).toMatch(/^Not read: .*`\.env`/m);
    expect(read("q.md")).not.toMatch(/<%|stopped early/);
  });
});
