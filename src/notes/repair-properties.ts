import { applyEdits } from "../markdown/edits";
import { linesOf, type Line } from "../markdown/lines";
import { readProperties } from "../markdown/properties";

/** Makes properties again of the lines that have lost their opening dashes, or their place at the top. */
export function withOpening(text: string): string {
  const { kind, bodyFrom } = readProperties(text);
  if (kind !== "none") return text;
  const lines = linesOf(text, bodyFrom);
  const bodyAt = lines.findIndex((line) => /^(?:<!-- annals:|## Narrative)/.test(line.text));
  const head = lines.slice(0, Math.max(0, bodyAt));
  const isEntry = (line: Line): boolean => /^[\w-]+:(?: |$)/.test(line.text);
  const [first, second] = head.filter((line) => line.text.trimEnd() === "---");
  const between = (from = 0, to = 0): Line[] =>
    head.filter((line) => line.from >= from && line.from < to);
  if (
    first &&
    second &&
    between(first.next, second.from).some(isEntry) &&
    !between(0, first.from).some((line) => line.text.startsWith("annals_id"))
  ) {
    const above = text.slice(bodyFrom, first.from);
    return applyEdits(text, [
      { from: bodyFrom, to: first.from, insert: "" },
      { from: second.next, to: second.next, insert: above.trim() ? `\n${above}` : "" },
    ]);
  }
  if (!first || !between(0, first.from).some(isEntry)) return text;
  const remains = /^[-\s]*/.exec(text.slice(bodyFrom))?.[0] ?? "";
  return applyEdits(text, [{ from: bodyFrom, to: bodyFrom + remains.length, insert: "---\n" }]);
}

/** Keeps the first entry of each name that can be read by itself. */
export function withReadableProperties(text: string): { text: string; dropped: string[] } {
  const properties = readProperties(text);
  if (properties.kind !== "broken") return { text, dropped: [] };
  const { from } = properties.yaml;
  // Dashes below a marker are a rule in the body.
  const isClosed =
    properties.bodyFrom > from && !/^<!-- annals:/m.test(text.slice(from, properties.yaml.to));
  // With no closing dashes, the properties end where the body seems to begin.
  const bodyStart = linesOf(text, from).find(
    (line) => !/^(?:[^\s:<>,.]+:|[ \t]+\S|- |#(?!#))/.test(line.text),
  );
  const to = isClosed ? properties.yaml.to : (bodyStart?.from ?? text.length);

  let kept = "";
  let dropped: string[] = [];
  const names = new Set<string>();
  for (const entry of text.slice(from, to).split(/^(?=[^\s-]|-\S)/m)) {
    const ended = entry.endsWith("\n") || !entry ? entry : `${entry}\n`;
    const trial = readProperties(`---\n${ended}---\n`);
    const own = trial.kind === "read" ? [...trial.entries.keys()] : undefined;
    if (!own || own.some((name) => names.has(name))) dropped.push(ended);
    else {
      kept += ended;
      for (const name of own) names.add(name);
    }
  }
  if (readProperties(`---\n${kept}---\n`).kind !== "read")
    [kept, dropped] = ["", [text.slice(from, to)]];
  const insert = isClosed ? kept : `${kept}---\n`;
  return { text: applyEdits(text, [{ from, to, insert }]), dropped };
}
