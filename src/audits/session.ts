import type { Edit } from "../markdown/edits";
import {
  answerQuestion,
  keepResearch,
  undoChange,
  type Answer,
  type Change,
  type Undo,
} from "./answer";
import { AuditError, type Audit, type Question } from "./audit";
import { findByKey, keyOf, requireById, requireByKey, type QuestionKey } from "./locate";
import type { Research } from "./research";
import { suggestVerdict, type Verdict } from "./verdicts";

/** Where a person is in an audit. Every verdict is in the file, so dropping this loses none. */
export interface Session {
  /** Undefined past the last open question. */
  current?: QuestionKey;
  visited: readonly QuestionKey[];
  undos: readonly Undo[];
  detour?: Research;
}

export type Action =
  | ({ kind: "verdict" } & Answer)
  | { kind: "skip" | "back" | "undo" }
  | { kind: "go"; id: string }
  /** A key tells apart two questions with one id. */
  | { kind: "go"; to: QuestionKey }
  | { kind: "detour"; research: Research }
  /** Both end a detour, at the same question. */
  | { kind: "keep" | "return" };

export interface Step {
  session: Session;
  /** To apply in one write. */
  edits: Edit[];
  /** As it reads afterwards. */
  audit: Audit;
  /** What happened, or why nothing did. */
  notice?: string;
  refused?: boolean;
}

export interface Prompt {
  question: Question;
  /** Counted from 1. */
  position: number;
  /** Unlabelled words, to offer as the reason. */
  offered?: string;
  suggestion?: { verdict: Verdict; because: string };
}

/** Starts at a given question, or at the first that has no verdict. */
export function startSession(audit: Audit, at = nextOpen(audit)): Session {
  return { current: at && keyOf(at), visited: [], undos: [] };
}

export function promptOf(session: Session, audit: Audit): Prompt | undefined {
  const question = session.current && findByKey(audit, session.current);
  if (!question) return undefined;
  const offered = question.unlabelled?.text;
  const suggestion = question.verdict ? undefined : suggestVerdict(offered ?? question.reason);
  return { question, position: audit.questions.indexOf(question) + 1, offered, suggestion };
}

/** Call it with the file as it is now, inside the update that applies its edits. */
export function stepSession(session: Session, audit: Audit, action: Action): Step {
  try {
    return act(session, audit, action);
  } catch (error) {
    if (!(error instanceof AuditError)) throw error;
    const notice = error.message;
    // An undo that was refused once would be refused for ever, and block the ones before it.
    const undos = action.kind === "undo" ? session.undos.slice(0, -1) : session.undos;
    return {
      session: refreshed({ ...session, undos }, audit),
      edits: [],
      audit,
      notice,
      refused: true,
    };
  }
}

/** Takes in a change to the file, for when the person is shown the question afresh. */
function refreshed(session: Session, audit: Audit): Session {
  const key = session.current;
  if (!key) return session;
  const question =
    findByKey(audit, key) ?? audit.questions.find(({ id }) => id === key.id) ?? nextOpen(audit);
  return { ...session, current: question && keyOf(question) };
}

function act(session: Session, audit: Audit, action: Action): Step {
  const { current, visited, undos, detour } = session;
  const here = current && findByKey(audit, current);
  const stay = (next: Session): Step => ({ session: next, edits: [], audit });
  const at = (question: Question | undefined, rest: Partial<Session> = {}): Session => {
    const trail = current ? [...visited, current] : visited;
    return { current: question && keyOf(question), visited: trail, undos, ...rest };
  };
  const saved = ({ edits, audit }: Change, next: Session, notice: string): Step => {
    return { session: next, edits, audit, notice };
  };
  switch (action.kind) {
    case "verdict": {
      const change = answerQuestion(audit, needed(current, "No question is open."), action);
      const next = at(nextOpen(change.audit, change.question), { undos: [...undos, change.undo] });
      return saved(change, next, `Saved ${change.question.id}: ${action.verdict}.`);
    }
    case "skip":
      return stay(at(nextOpen(audit, here)));
    case "go":
      return stay(
        at("id" in action ? requireById(audit, action.id) : requireByKey(audit, action.to)),
      );
    case "back": {
      const last = visited.at(-1);
      const above =
        audit.questions[(here ? audit.questions.indexOf(here) : audit.questions.length) - 1];
      const question = needed(
        (last && findByKey(audit, last)) ?? above,
        "This is the first question.",
      );
      return stay(at(question, { visited: visited.slice(0, -1) }));
    }
    case "undo": {
      const change = undoChange(audit, needed(undos.at(-1), "There is nothing to undo."));
      const trail = visited.filter((key) => key.id !== change.question.id);
      const next = at(change.question, { undos: undos.slice(0, -1), visited: trail });
      return saved(change, next, `Undid the last change to ${change.question.id}.`);
    }
    case "detour":
      return stay({ ...session, detour: action.research });
    case "return":
      return stay({ ...session, detour: undefined });
    case "keep": {
      const { title, text } = needed(detour, "There is no research to keep.");
      const change = keepResearch(audit, needed(current, "No question is open."), title, text);
      const next = { current, visited, undos: [...undos, change.undo] };
      return saved(change, next, `Kept under ${change.question.id}.`);
    }
  }
}

function needed<T>(value: T | undefined, otherwise: string): T {
  if (value === undefined) throw new AuditError(otherwise);
  return value;
}

function nextOpen({ questions }: Audit, after?: Question): Question | undefined {
  return questions.find(({ verdict, from }) => !verdict && from > (after?.from ?? -1));
}
