import { applyEdits } from "../markdown/edits";
import { linesOf } from "../markdown/lines";
import { readProperties } from "../markdown/properties";

/** Keeps the first entry of each name that can be read by itself. */
export function withReadableProperties(text: string): { text: string; dropped: string[] } {
  const properties = readProperties(text);
  if (properties.kind !== "broken") return { text, dropped: [] };
  const { from } = properties.yaml;
  const isClosed = properties.bodyFrom > from;
  // With no closing dashes, the properties end where the body seems to begin.
  const bodyStart = linesOf(text, from).find((line) => /^(?:\s*$|## |<!--)/.test(line.text));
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
