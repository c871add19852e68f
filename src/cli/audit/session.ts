import { progressOf } from "../../audits/audit";
import { progressLine } from "../../audits/describe";
import { readAudit } from "../../audits/read/read";
import { promptOf, startSession, stepSession } from "../../audits/session";
import type { Action, Prompt, Step } from "../../audits/session";
import { updateTextFile } from "../../node/text-file";
import { messageOf } from "../../wording/phrases";
import { readLines } from "../lines";
import { exitCodes, say, warn, type Result } from "../terminal";
import { detour, type DetourOptions } from "./detours";
import { about, countsJson, loadAudit } from "./files";
import { plan } from "./plan";
import { readInputLine, type Input } from "./session-input";
import { describePrompt, keysLine, sessionHelp } from "./session-text";

export interface SessionOptions extends DetourOptions {
  json?: boolean;
}

/** Asks for one verdict after another, and saves each at once. */
export async function runSession(file: string, options: SessionOptions): Promise<Result> {
  const tell = options.json ? warn : say;
  const first = await loadAudit(file);
  let step: Step = { session: startSession(first), audit: first, edits: [] };
  let typed = "";
  let refusals = 0;
  const prompt = (): Prompt | undefined => promptOf(step.session, step.audit);

  async function act(action: Action): Promise<void> {
    const { session } = step;
    let next = step;
    await about(file, () =>
      updateTextFile(file, (text) => {
        next = stepSession(session, readAudit(text), action);
        return next.audit.text;
      }),
    );
    step = next;
    if (step.notice) tell(step.notice);
    if (step.refused) refusals++;
    if (step.session.current === session.current) return;
    if (!step.refused) typed = "";
    tell(describePrompt(prompt(), step.audit));
  }

  function pastTheEnd(): undefined {
    refusals++;
    tell(describePrompt(undefined, step.audit));
  }

  async function handle(input: Input, signal: AbortSignal): Promise<"quit" | undefined> {
    const shown = prompt();
    switch (input.kind) {
      case "quit":
        return "quit";
      case "help":
        tell(sessionHelp);
        break;
      case "plan": {
        const { total, decided } = progressOf(step.audit.questions);
        if (decided < total) throw new Error(`Still without a verdict: ${total - decided}.`);
        const { text, exitCode } = await plan(file, {});
        tell(text);
        if (exitCode) refusals++;
        return "quit";
      }
      case "words":
        typed = `${typed} ${input.text}`.trim();
        tell(`That will be the reason. Now its verdict:\n${keysLine}`);
        break;
      case "code":
      case "notes":
      case "ask": {
        if (!shown) {
          pastTheEnd();
          return;
        }
        const { question } = shown;
        const research = await detour(input, step.audit, question, {
          ...options,
          file,
          signal,
        }).catch((error: unknown) => tell(messageOf(error)));
        if (!research) break;
        await act({ kind: "detour", research });
        tell(`\n${research.text}\n\nBack at ${question.id}. Type k to keep this under it.`);
        break;
      }
      case "verdict":
        if (!shown) {
          pastTheEnd();
          return;
        }
        await act({ ...input, text: `${typed} ${input.text ?? ""}`.trim() || shown.offered });
        break;
      default:
        await act(input);
    }
    return undefined;
  }

  tell(`${progressLine(first)}\n${describePrompt(prompt(), first)}`);
  try {
    await readLines((line, signal) =>
      handle(readInputLine(line, prompt()), signal).catch((error: unknown) => {
        // A person can unlock the file and try again. A pipe's next line is for the next question.
        if (!process.stdin.isTTY) throw error;
        warn(`Nothing was saved. ${messageOf(error)}`);
        return undefined;
      }),
    );
  } finally {
    if (typed) warn(`Not saved, as it got no verdict: ${typed}`);
  }
  const isClean = process.stdin.isTTY || (refusals === 0 && !typed);
  return {
    text: `\n${progressLine(step.audit)}`,
    json: countsJson(step.audit),
    exitCode: isClean ? exitCodes.done : exitCodes.failed,
  };
}
