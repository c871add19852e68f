import { progressOf, type Audit } from "../../audits/audit";
import type { Prompt } from "../../audits/session";
import { verdicts } from "../../audits/verdicts";

export const keysLine = verdicts.map((verdict, at) => `${at + 1} ${verdict}`).join("  ");

export const sessionHelp = `Type a key, then Enter.
  ${keysLine}
         a reason may follow: 1 Reuse the key
  y      accept the suggested verdict
  s      skip        p  previous      g ID  go to a question
  u      undo        q  quit; every verdict is already saved
  c      cited code  n  related notes
  ? TEXT ask the model; sends this question, and the cited code if a repository is set
  k      keep what was just found under the question
  w      write the plan, once every question has a verdict`;

export function describePrompt(prompt: Prompt | undefined, { text, questions }: Audit): string {
  if (!prompt) {
    const { total, decided } = progressOf(questions);
    const state =
      decided === total
        ? "Every question has a verdict."
        : `That was the last question. Still without a verdict: ${total - decided}.`;
    return `\n${state}\n${decided === total ? "w write the plan  " : "s first open one  "}p previous  u undo  q quit`;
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
