import { basename, dirname } from "node:path";
import { createInterface } from "node:readline";
import { progressOf, type Audit, type Question } from "../../audits/audit";
import { progressLine } from "../../audits/describe";
import { readAudit } from "../../audits/read/read";
import {
  askAboutQuestion,
  citedCode,
  relatedNotes,
  type Note,
  type Research,
} from "../../audits/research";
import {
  promptOf,
  startSession,
  stepSession,
  type Action,
  type Prompt,
  type Step,
} from "../../audits/session";
import { openCodebase } from "../../node/codebase";
import { updateTextFile } from "../../node/text-file";
import { messageOf } from "../../wording/phrases";
import { requiredModel, type ModelOptions } from "../options/model";
import { exitCodes, say, warn, type Result } from "../terminal";
import { about, countsJson, loadAudit } from "./files";
import { keysLine, readInputLine, sessionHelp, type Input } from "./session-input";

export interface SessionOptions extends ModelOptions {
  repo?: string;
  json?: boolean;
}

/** Line by line, so that a keyboard, a screen reader and a pipe all work alike. */
export async function runSession(file: string, options: SessionOptions): Promise<Result> {
  const tell = options.json ? warn : say;
  const first = await loadAudit(file);
  let step: Step = { session: startSession(first), audit: first, edits: [] };
  let typed = "";
  let refusals = 0;
  const interactive = process.stdin.isTTY;
  const stopped = new AbortController();
  const lines = createInterface({
    input: process.stdin,
    output: interactive ? process.stderr : undefined,
  });
  lines.on("SIGINT", () => {
    stopped.abort();
    lines.close();
  });
  const prompt = (): Prompt | undefined => promptOf(step.session, step.audit);

  async function act(action: Action): Promise<void> {
    const { session } = step;
    await about(file, () =>
      updateTextFile(file, (text) => {
        step = stepSession(session, readAudit(text), action);
        return step.audit.text;
      }),
    );
    if (step.notice) tell(step.notice);
    if (step.refused) refusals++;
    if (step.session.current === session.current) return;
    if (!step.refused) typed = "";
    tell(describe(prompt(), step.audit));
  }

  async function handle(input: Input): Promise<void> {
    const shown = prompt();
    switch (input.kind) {
      case "quit": {
        lines.close();
        return;
      }
      case "help": {
        tell(sessionHelp);
        return;
      }
      case "words":
        typed = `${typed} ${input.text}`.trim();
        {
          tell(`That will be the reason. Now its verdict:\n${keysLine}`);
          return;
        }
      case "code":
      case "notes":
      case "ask": {
        if (!shown) {
          tell("No question is open.");
          return;
        }
        const research = await detour(
          input,
          step.audit,
          shown.question,
          { ...options, file },
          stopped.signal,
        ).catch((error: unknown) => tell(messageOf(error)));
        if (!research) return;
        await act({ kind: "detour", research });
        tell(`\n${research.text}\n\nBack at ${shown.question.id}. Type k to keep this under it.`);
        return;
      }
      case "verdict":
        return act({ ...input, text: `${typed} ${input.text ?? ""}`.trim() || shown?.offered });
      default:
        return act(input);
    }
  }

  tell(`${progressLine(first)}\n${describe(prompt(), first)}`);
  try {
    if (interactive) lines.prompt();
    for await (const line of lines) {
      const input = readInputLine(line, prompt());
      await handle(input);
      if (input.kind === "quit" || stopped.signal.aborted) break;
      if (interactive) lines.prompt();
    }
  } finally {
    lines.close();
  }
  if (typed) warn(`Not saved, as it got no verdict: ${typed}`);
  return {
    text: `\n${progressLine(step.audit)}`,
    json: countsJson(step.audit),
    exitCode: !interactive && (refusals > 0 || typed) ? exitCodes.failed : exitCodes.done,
  };
}

function describe(prompt: Prompt | undefined, { text, questions }: Audit): string {
  if (!prompt) {
    const { total, decided } = progressOf(questions);
    const state =
      decided === total
        ? 'Every question has a verdict. Next: "annals audit plan".'
        : `That was the last question. Still without a verdict: ${total - decided}.`;
    return `\n${state}\n${decided === total ? "" : "s first open one  "}p previous  u undo  q quit`;
  }
  const { question, position, offered, suggestion } = prompt;
  const cells = question.fields.map(({ label, text: value }) => `${label}: ${value}`);
  const body = question.table ? cells.join("\n") : text.slice(question.from, question.to);
  const lines = [
    "",
    `── ${position} of ${questions.length}${question.theme ? `, ${question.theme.title}` : ""}`,
    body,
    "",
  ];
  if (question.answered && !question.verdict)
    lines.push("This answer needs only a verdict. Its words stay.");
  if (offered) lines.push(`These words become the reason unless you type one: ${offered}`);
  if (suggestion)
    lines.push(`y accepts ${suggestion.verdict}, suggested by "${suggestion.because}".`);
  return [...lines, keysLine, "s skip  p previous  u undo  c code  h help  q quit"].join("\n");
}

async function detour(
  input: Input,
  audit: Audit,
  question: Question,
  options: SessionOptions & { file: string },
  signal: AbortSignal,
): Promise<Research> {
  const folder = dirname(options.file);
  const repo = options.repo ?? folder;
  const code = async (): Promise<Research> =>
    citedCode(audit, question, await about(repo, () => openCodebase(repo)));
  if (input.kind === "code") return code();
  if (input.kind !== "ask")
    return relatedNotes(audit, question, await notesIn(folder, basename(options.file)));
  const model = requiredModel(options);
  warn(`Asking ${model.name} at ${model.endpoint}…`);
  const cited = options.repo ? await code().catch(() => undefined) : undefined;
  return askAboutQuestion(model, audit, question, { asked: input.text, code: cited, signal });
}

async function notesIn(folder: string, except: string): Promise<Note[]> {
  const codebase = await openCodebase(folder);
  const notes: Note[] = [];
  for (const { path } of (await codebase.list()).files) {
    const text =
      path.endsWith(".md") && path !== except && (await codebase.read(path).catch(() => undefined));
    if (text) notes.push({ path, text });
  }
  return notes;
}
