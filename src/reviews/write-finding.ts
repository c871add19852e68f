import { escapeLine, inlineText, joiner, oneLine, plainText, codeSpan } from "../markdown/escape";
import { outsideText } from "../markdown/outside-text";
import { falsePositive, locationOf, summaryOf, type Finding } from "../tasks/finding";
import { clip } from "../wording/phrases";
import { readTitle } from "./read/titles";

const maxTitle = 200;

/** A finding as a heading with fields, which reads back. `extra` adds fields of our own. */
export function writeFinding(finding: Finding, extra: [string, string][] = []): string {
  const { status, category, file, resolution } = finding;
  const summary = oneLine(summaryOf(finding));
  const location = locationOf(finding);
  const fields: [string, string | undefined][] = [
    ["Severity", finding.severity],
    ["Status", status === "open" || status === falsePositive ? undefined : status],
    ["Category", finding.origin === "sarif" && category ? codeSpan(category) : category],
    [
      "Location",
      location && file && finding.location === undefined ? codeSpan(location) : location,
    ],
    ["Description", finding.description ?? (summary.length > maxTitle ? summary : undefined)],
    ["Expected", finding.expected],
    ["Actual", finding.actual],
    ["Evidence", finding.evidence],
    ["Suggested fix", finding.fix],
    [status === falsePositive ? "False positive" : "Resolution", resolution],
    ...extra,
  ];
  const lines = fields.flatMap(([label, value]) => (value?.trim() ? [field(label, value)] : []));
  return `### ${plainText(finding.id)}. ${title(summary)}\n\n${lines.join("\n").trimEnd()}`;
}

/** A title that ends in "(fixed)" or opens with "Note:" would read back as a status or a severity. */
function title(summary: string): string {
  const words = inlineText(clip(summary, maxTitle)).replace(/ (?=#+$)/, " \\");
  const { fixed, severity } = readTitle(`A1. ${words}`);
  return fixed || severity ? `“${words.replaceAll("✅", `✅${joiner}`)}”` : words;
}

/** Prose stays on the field's line, where it cannot pass for another field. Code follows below. */
function field(label: string, value: string): string {
  if (!value.includes("\n")) return `- **${label}:** ${escapeLine(oneLine(value))}`;
  const pieces = outsideText(value).split(/^((`{3,})\w+\n[^]*?\n\2)$/m);
  const blocks = pieces.flatMap((piece, at) => {
    if (at % 3 === 1) return [piece];
    const prose = at % 3 === 0 ? escapeLine(oneLine(piece)) : "";
    if (at === 0) return [`- **${label}:** ${prose}`.trimEnd()];
    return prose ? [`… ${prose}`] : [];
  });
  return blocks.length > 1 ? `${blocks.join("\n\n")}\n` : blocks.join("");
}
