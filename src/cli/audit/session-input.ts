import type { Action, Prompt } from "../../audits/session";
import { openingVerdict, verdicts } from "../../audits/verdicts";

export type Input =
  Action | { kind: "quit" | "help" | "code" | "notes" } | { kind: "ask" | "words"; text: string };

export const keysLine = verdicts.map((verdict, at) => `${at + 1} ${verdict}`).join("  ");

export const sessionHelp = `Type a key, then Enter.
  ${keysLine}
         a reason may follow: 1 Reuse the key
  y      accept the suggested verdict
  s      skip        p  previous      g ID  go to a question
  u      undo        q  quit; every verdict is already saved
  c      cited code  n  related notes
  ? TEXT ask the model; sends this question, and the cited code if a repository is set
  k      keep what was just found under the question`;

const commands = ["skip", "undo", "keep", "quit", "help", "code", "notes"] as const;

export function readInputLine(typed: string, prompt: Prompt | undefined): Input {
  const line = typed.trim();
  const lower = line.toLowerCase();
  const command = commands.find((name) => lower === name || lower === name[0]);
  if (command) return { kind: command };
  if (lower === "p" || lower === "back") return { kind: "back" };
  if (line === "" || line === "?") return { kind: "help" };
  if (line.startsWith("?")) return { kind: "ask", text: line.slice(1).trim() };
  const id = /^go?\s+(\S*\d\S*)$/i.exec(line)?.[1];
  if (id) return { kind: "go", id };

  const [, key, reason = ""] = /^([1-5y])(?:[\s:]+(.*))?$/i.exec(line) ?? [];
  const keyed = key && (verdicts[Number(key) - 1] ?? prompt?.suggestion?.verdict);
  if (keyed) return { kind: "verdict", verdict: keyed, text: reason };
  const named = openingVerdict(line);
  if (named) return { kind: "verdict", verdict: named.tag.verdict, text: named.rest };
  return /^\S$/.test(line) ? { kind: "help" } : { kind: "words", text: line };
}
