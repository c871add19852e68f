import { cpSync } from "node:fs";
import { join } from "node:path";
import { SampleApi } from "../../src/sources/sample/api";
import { closedIssue } from "../support/beads";
import { scratchFolder } from "../support/command";
import { startModelEndpoint, type ChatRequest } from "../support/model-endpoint";
import { issue, reviewedRepository, reviewText } from "../support/reviewed-repository";
import { served } from "../support/roboco";
import { blocksIn } from "./manual";

const times = { created_at: "2026-03-02T09:00:00Z", closed_at: "2026-03-04T16:00:00Z" };
const issues = [
  closedIssue("shop-42", { ...times, title: "Refund single lines" }),
  closedIssue("shop-42.1", { ...times, title: "Mend the rounding of refunds" }),
  closedIssue("shop-7", { ...times, title: "Choose a gateway" }),
];

/** A home folder with what the manual's examples name: ~/Notes, and a project in ~/code/shop. */
export function readerHome() {
  const { root, write } = reviewedRepository();
  write(".beads/issues.jsonl", issues.map((one) => `${JSON.stringify(one)}\n`).join(""));
  write("questions.md", blocksIn("docs/reference/audit-format.md", "markdown")[0]);
  write("export.csv", "Question\nShould a sale wait for the count?\n");
  write("docs/plan.md", "Cache the session in `src/login.ts`.\n");
  write("../tasks.json", blocksIn("docs/sources/json.md", "json")[0]);
  write("../Notes/.obsidian/community-plugins.json", '["task-annals"]');
  write("../Notes/Kitchen.md", blocksIn("docs/sources/checkboxes.md", "markdown")[0]);
  const home = scratchFolder();
  cpSync(root, join(home, "code/shop"), { recursive: true });
  for (const name of ["Notes", "tasks.json"])
    cpSync(join(root, "..", name), join(home, name), { recursive: true });
  return home;
}

/** For each address in the manual, the stand-in that answers in its place. */
export async function standIns() {
  return {
    "http://127.0.0.1:8000": await served(new SampleApi().http),
    "http://localhost:11434/v1": (await startModelEndpoint(reply)).endpoint,
  };
}

function reply({ messages, response_format }: ChatRequest) {
  if (JSON.stringify(messages).includes("Issues Found")) return reviewText("FAIL", [issue("A1")]);
  if (!response_format) return "Refunds now work line by line [1].";
  const citations = [{ path: "src/login.ts", line: 2 }];
  const asked = { theme: "Login", title: "Old ids", why: "They are gone.", question: "Why?" };
  return JSON.stringify({ questions: [{ ...asked, citations }] });
}
