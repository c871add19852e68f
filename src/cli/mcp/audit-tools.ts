import * as z from "zod/mini";
import { Annals } from "../../app/annals";
import { auditStatus } from "../../app/audit-status";
import { answerQuestion } from "../../audits/answer";
import { isAudit, progressOf, type Audit, type Question } from "../../audits/audit";
import { keyOf, requireById } from "../../audits/locate";
import { readAudit } from "../../audits/read/read";
import { promptOf, startSession, stepSession } from "../../audits/session";
import { verdicts } from "../../audits/verdicts";
import { outsideText } from "../../markdown/outside-text";
import type { Vault } from "../../vault/ports";
import { clip, listOf } from "../../wording/phrases";
import { pageOfLists } from "./bounded";
import { anId, effects, paging, shortText, type AddTool } from "./tool";

const file = z.optional(
  shortText("The audit's path in the vault, needed unless the vault has just one questions.md"),
);

export function addAuditTools(add: AddTool, annals: Annals): void {
  const { vault } = annals.ports;
  add("audit_next", {
    description:
      "The audit's next question without a verdict. Show it to the user. When the reply ends in WAITING_FOR_VERDICT, stop and wait for the user's verdict: never choose one yourself.",
    input: { file, after: z.optional(anId("Skip past the question with this id")) },
    hints: effects.readsLocally,
    async run({ file, after }) {
      const { path, audit } = await openAudit(vault, file);
      return nextQuestion(path, audit, after ? requireById(audit, after) : undefined);
    },
  });

  add("audit_status", {
    description:
      "Each question's work: none, planned, open or done, with its tasks, release and narrative. Ask again with its nextOffset until there is none.",
    input: { file, offset: paging.offset },
    hints: effects.readsSource,
    async run({ file, offset }) {
      const { path } = await openAudit(vault, file);
      const { questions, ...rest } = await auditStatus(annals, path);
      return pageOfLists({ questions }, { offset }, rest);
    },
  });

  add("audit_record", {
    description:
      "Records the user's verdict on one question, and gives the next. Words that the answer already has are kept.",
    input: {
      file,
      question_id: anId("Such as Q7"),
      verdict: z.enum(verdicts),
      reason: z
        .optional(z.string().check(z.maxLength(10_000)))
        .check(z.describe("In the user's words")),
      change: z
        ._default(z.boolean(), false)
        .check(z.describe("The user wants to change an earlier verdict")),
    },
    hints: { ...effects.decides, openWorldHint: false },
    async run({ file, question_id, verdict, reason = "", change }) {
      const { path, audit } = await openAudit(vault, file);
      let question = requireById(audit, question_id);
      if (question.verdict && question.verdict !== verdict && !change) {
        throw new Error(
          `${question.id} already has the verdict "${question.verdict}". Ask the user, then set "change".`,
        );
      }
      const seen = keyOf(question);
      const answer = { verdict, text: outsideText(reason, { keepVaultLinks: true }) };
      let saved = audit;
      await vault.update(path, (text) => {
        ({ audit: saved, question } = answerQuestion(readAudit(text), seen, answer));
        return saved.text;
      });
      return `Saved ${question.id}: ${verdict}.\n\n${nextQuestion(path, saved, question)}`;
    },
  });
}

/** Only a file that the vault lists is opened, which leaves out links and hidden folders. */
async function openAudit(vault: Vault, given?: string): Promise<{ path: string; audit: Audit }> {
  const paths = (await vault.list()).map(({ path }) => path);
  const usual = paths.filter((path) => isAudit(path));
  const path = given?.replaceAll("\\", "/") ?? (usual.length === 1 ? usual[0] : undefined);
  if (path === undefined || !paths.includes(path)) {
    const lead = given ? `The vault has no note "${given}".` : 'Give "file".';
    const known = listOf(
      usual.map((one) => `"${one}"`),
      20,
    );
    throw new Error(`${lead} ${known ? `It has ${known}.` : "It has no questions.md."}`);
  }
  const audit = readAudit(await vault.read(path));
  const properties = audit.properties.kind === "read" ? audit.properties.entries : [];
  if (isAudit(path, Object.fromEntries(properties)) && audit.questions.length > 0)
    return { path, audit };
  throw new Error(`"${path}" is not an audit with questions.`);
}

function nextQuestion(path: string, audit: Audit, after: Question | undefined): string {
  const start = startSession(audit, after);
  const session = after ? stepSession(start, audit, { kind: "skip" }).session : start;
  const prompt = promptOf(session, audit);
  const { total, decided } = progressOf(audit.questions);
  const unread = listOf(
    audit.unread.map(({ line }) => String(line)),
    20,
  );
  const gap = unread && ` These lines were not read, and may hold more: ${unread}.`;
  const progress = `${path}: ${decided} of ${total} questions have a verdict.${gap}`;
  if (decided === total) return unread ? progress : `${progress} The audit is complete.`;
  if (!prompt) return `${progress} The rest were skipped. Leave out "after" to go back to them.`;
  const { question, position } = prompt;
  const cells = question.fields.map(({ label, text }) => `${label}: ${text}`);
  const body = question.table ? cells.join("\n") : audit.text.slice(question.from, question.to);
  return [
    `${progress} This is ${clip(question.id, 100)}, number ${position}.`,
    clip(body, 12_000),
    `The verdicts: ${verdicts.join(", ")}.`,
    "WAITING_FOR_VERDICT",
  ].join("\n\n");
}
