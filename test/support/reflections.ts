import { expect } from "vitest";

const reflection = "---\nannals_reflection: true\n---\n\nZebra thoughts on `src/stock.ts`.\n";
export const oldName = "2026-03-01 Zebra (again) is to blame";
const encoded = encodeURIComponent(oldName);

/** One as release 0.1.0 named it, one that was moved and renamed, and a note that is no secret. */
export const reflectionFiles = {
  [`Annals/_Reflections/${oldName}.md`]: reflection,
  "Mine/On the zebra.md": reflection,
  "Mine/2026-03-02 Harbour visit.md": "Open to all.",
};

export function plantReflections(files: Map<string, string>) {
  for (const [path, text] of Object.entries(reflectionFiles)) files.set(path, text);
}

export const privateLinks = [
  `[[${oldName}]]`,
  `[[Annals/_Reflections/${oldName}|Zebra [sic] is to blame]]`,
  `![[${oldName}#Zebra heading]]`,
  "[[on the ZEBRA\\|zebra]]",
  `[Zebra](../_Reflections/${encoded}.md)`,
  '![Zebra](<Mine/On the zebra.md> "Zebra")',
  "[a wrapped\nzebra](On%20the%20zebra.md#Zebra)",
  "obsidian://open?vault=Notes&file=Mine%2FOn%20the%20zebra",
  '<a href="On the zebra">Zebra</a>',
  "`Mine/On the zebra.md`",
  "[[2026-02-01 A deleted zebra]]",
];

export const linkingText = `The ferry ran, see [[2026-03-02 Harbour visit]] and ${privateLinks.join(" and ")}`;

/** For whatever has left the vault with `linkingText` in it. */
export function expectDiscreet(text: string) {
  expect(text).not.toMatch(/zebra|blame/i);
  expect(text).toMatch(/Harbour visit.*\(link withheld\)/);
}
