import type { Action, Prompt } from "../../audits/session";
import { openingVerdict, verdicts } from "../../audits/verdicts";

export type Input =
  | Action
  | { kind: "quit" | "help" | "code" | "notes" | "plan" }
  | { kind: "ask" | "words"; text: string };

const commands = ["skip", "undo", "keep", "quit", "help", "code", "notes"] as const;

export function readInputLine(typed: string, prompt: Prompt | undefined): Input {
  const line = typed.trim();
  const lower = line.toLowerCase();
  const command = commands.find((name) => lower === name || lower === name[0]);
  if (command) return { kind: command };
  if (lower === "p" || lower === "back") return { kind: "back" };
  if (lower === "w") return { kind: "plan" };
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
