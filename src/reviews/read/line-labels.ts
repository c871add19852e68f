/** What a person can say of a line that was not read. */
export const lineLabels = ["critical", "high", "medium", "low", "no finding"] as const;

export type LineLabel = (typeof lineLabels)[number];

const mark = /<!-- ?annals:is ([a-z ]{1,20}?) ?-->/;

export function labelOn(line: string): LineLabel | undefined {
  const said = line.includes("annals:is") && mark.exec(line)?.[1];
  return lineLabels.find((label) => label === said);
}

export function withoutLabel(line: string): string {
  return line.replace(mark, "").trimEnd();
}

export function labelMark(label: LineLabel): string {
  return `<!-- annals:is ${label} -->`;
}
