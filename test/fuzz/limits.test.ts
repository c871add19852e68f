import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder, startAnnals } from "../support/command";

/** A number stands for a file of so many bytes, which takes no room on the disk. */
function folderWith(files: Record<string, string | number>) {
  const folder = scratchFolder();
  mkdirSync(join(folder, "vault"));
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" ? content : "");
    if (typeof content === "number") truncateSync(path, content);
  }
  return folder;
}

/** The built command with little memory. One that hangs is ended, and so has no exit code. */
async function capped(line: string, cwd: string) {
  const env = { NODE_OPTIONS: "--max-old-space-size=256" };
  const { child, output, ended } = startAnnals(line.split(" "), { cwd, env });
  const timer = setTimeout(() => child.kill("SIGKILL"), 100_000);
  const code = await ended.finally(() => clearTimeout(timer));
  return { code, said: output.stdout + output.stderr };
}

const notesIn = (folder: string) =>
  readdirSync(join(folder, "vault"), { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".md"),
  );
const sync = (source: string) => `sync --vault vault --source ${source}`;
const sarif = (message: object) =>
  JSON.stringify({
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "lint" } }, results: [{ message }] }],
  });

describe("the command, with little memory,", () => {
  it.each(
    [
      [sync("beads:in"), "in", 401 * 2 ** 20, "over 400 MiB, the most that can be read. Put fewer"],
      [sync("beads:in"), "in", "a\n".repeat(10_000_000), "more than 1,000,000 lines"],
      [sync("json:in"), "in", `{"version":1,"tasks":[${"0,".repeat(1e6)}0]}`, "1,000,000 items"],
      [sync("taskmaster:in"), "in", "[".repeat(1e6) + "]".repeat(1e6), "50,000 levels"],
      ["audit show in", "in", 2 ** 31, "limit of 16 MB. Split it"],
      ["audit show in", "in", "\n".repeat(15_000_000), "500,000 lines and table cells. Split it"],
      ["audit import in.csv --out out", "in.csv", "a\n".repeat(7_000_000), "500,000 lines"],
      ["audit import in.html --out out", "in.html", "<div>".repeat(1e6), "200 levels. Export it"],
      ["audit import in.html --out out", "in.html", "<p>a".repeat(1e6), "50,000 HTML elements"],
      ["review show in", "in", 2 ** 31, "8 MB that a review may have. Split it"],
      ["review show in", "in", "|".repeat(7_000_000), "250,000 lines and table cells"],
      ["review import in --out out", "in", 2 ** 31, "50 MB that a SARIF log may have. Split it"],
      [
        "review import in --out out",
        "in",
        sarif({ text: "{0}".repeat(100_000), arguments: ["a".repeat(100_000)] }),
        "more than 50 MB of text. Run the tool on fewer",
      ],
    ].map(([line, name, content, reason]) => ({ line, name, content, reason })),
  )("refuses in `$line`: $reason", async ({ line, name, content, reason }) => {
    expect(await capped(line, folderWith({ [name]: content }))).toEqual({
      code: 2,
      said: expect.stringContaining(reason),
    });
  });

  it("syncs the trees beside those that are too deep or too wide", async () => {
    const tree = (name: string, length: number, parentOf: (at: number) => number) =>
      Array.from({ length }, (_, at) => ({
        id: `${name}${at}`,
        title: name,
        state: "completed",
        parentId: at === 0 ? null : `${name}${parentOf(at)}`,
      }));
    const tasks = [
      ...tree("deep", 5000, (at) => at - 1),
      ...tree("wide", 10_001, () => 0),
      ...tree("small", 2, () => 0),
    ];
    const folder = folderWith({ in: JSON.stringify({ version: 1, tasks }) });
    const { code, said } = await capped(sync("json:in"), folder);
    expect([code, notesIn(folder)]).toEqual([1, Array(2).fill(expect.stringContaining("small"))]);
    expect(said).toContain('"deep" has 5,000 levels, past the limit of 1,000 levels');
    expect(said).toContain('"wide" has 10,001 tasks, past the limit of 10,000 tasks');
  });

  const doubling = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  const hostileYaml = {
    "nested more than 50 levels": `a: ${"{".repeat(1e6)}`,
    "with their aliases written out": `a0: &a0 []\n${doubling.join("\n")}`,
    "more than 50,000 names": `a:\n${"- b\n".repeat(1e6)}`,
  };

  it("syncs the tasks beside those whose YAML is past a limit", async () => {
    const files = ["status: Done", ...Object.values(hostileYaml)].map((yaml, at) => [
      `tasks/task-${at}.md`,
      `---\nid: task-${at}\n${yaml}\n---\n`,
    ]);
    const folder = folderWith(Object.fromEntries(files));
    const { code, said } = await capped(sync("backlog:."), folder);
    expect([code, notesIn(folder)]).toEqual([1, [expect.stringContaining("TASK-0")]]);
    for (const reason of Object.keys(hostileYaml)) expect(said).toContain(reason);
  });

  it("leaves a note as it is when its YAML is past a limit", async () => {
    const tasks = [{ id: "a", title: "Refunds", state: "completed" }];
    const folder = folderWith({ in: JSON.stringify({ version: 1, tasks }) });
    await capped(sync("json:in"), folder);
    const path = join(folder, "vault", notesIn(folder)[0]!);
    const note = readFileSync(path, "utf8").replace("\n", `\nmine: ${"[".repeat(1e5)}\n`);
    writeFileSync(path, note);
    expect(await capped(sync("json:in"), folder)).toEqual({
      code: 1,
      said: expect.stringContaining("nested more than 50 levels"),
    });
    expect(readFileSync(path, "utf8") === note).toBe(true);
  });
});
