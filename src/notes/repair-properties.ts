import { applyEdits } from "../markdown/edits";
import { linesOf } from "../markdown/lines";
import { readProperties } from "../markdown/properties";

/** Keeps each entry that can be read along with those before it. */
export function withReadableProperties(text: string): { text: string; dropped: string[] } {
  const properties = readProperties(text);
  if (properties.kind !== "broken") return { text, dropped: [] };
  const { from } = properties.yaml;
  const isClosed = properties.bodyFrom > from;
  // With no closing dashes, the properties end where the body seems to begin.
  const bodyStart = linesOf(text, from).find((line) => /^(?:\s*$|## |<!--)/.test(line.text));
  const to = isClosed ? properties.yaml.to : (bodyStart?.from ?? text.length);

  let kept = "";
  const dropped: string[] = [];
  for (const entry of text.slice(from, to).split(/^(?=[^\s-]|-\S)/m)) {
    const ended = entry.endsWith("\n") || !entry ? entry : `${entry}\n`;
    const trial = readProperties(`---\n${kept}${ended}---\n`);
    if (trial.kind === "read") kept += ended;
    else dropped.push(ended);
  }
  const insert = isClosed ? kept : `${kept}---\n`;
  return { text: applyEdits(text, [{ from, to, insert }]), dropped };
}
