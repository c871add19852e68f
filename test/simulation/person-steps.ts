import { format } from "prettier";
import { waiveFinding } from "../../src/app/desk";
import { isConflictMark } from "../../src/notes/conflicts";
import type { NarrativeChange } from "../../src/notes/narrate";
import type { Step, Turn } from "./scene";
import { visibleWordsIn } from "./words";

function anyFile({ device, dice }: Turn) {
  return dice.pick([...device.files].sort()) ?? ["", ""];
}

/** Types one of `forms` behind a line that `fits`, with a new word in place of its `§`. */
function typing(fits: RegExp, forms: string[]): Step {
  return (turn) => {
    const { scene, device, dice } = turn;
    const [path, text] = anyFile(turn);
    const lines = text.split(/\r?\n/);
    // Typing into an id makes it the note of another task.
    const at = dice.pick(
      [...lines.keys()].filter((at) => fits.test(lines[at]!) && !lines[at]!.startsWith("annals_")),
    );
    if (!path || at === undefined) return undefined;
    const word = scene.newWord();
    const typed = dice.pick(forms).replace("§", word);
    const place = lines[at]!.slice(0, 40);
    if (isConflictMark(lines[at]!)) scene.isScrambled = true;
    lines[at] += typed;
    device.files.set(path, lines.join("\n").replaceAll("\n", text.includes("\r") ? "\r\n" : "\n"));
    device.words.add(word);
    return `types ${JSON.stringify(typed)} in "${path}" behind line ${at + 1}, "${place}"`;
  };
}

export const typeAnywhere = typing(/^/, [
  ...[" §", " §", "\n§", "\n\n§\n", "\n\n## §\n", "\n- [[§]]", "\n> §"],
  ...["\n# §", "\n§: 1", "\n```\n§", "\n```\n§\n```"],
]);
export const typeNarrative = typing(/^## Narrative|annals:end (?:digest|stale|draft)/, ["\n\n§"]);
export const typeSection = typing(/^<!-- annals:(?:end|facts)/, ["\n\n## Notes\n\n§", "\n\n§"]);
export const typeProperty = typing(/^(?:title|status|priority|created_at|narrative):/, [
  ...["\n§: yes", "\n# §", " # §", " §", "\ntags:\n  - §", "\nteam: §"],
]);

/** The product may refuse, with a reason. The words are then still in the person's hands. */
function refusal(error: unknown) {
  if (!(error instanceof Error) || error.constructor !== Error || !error.message.endsWith("."))
    throw error;
  return error.message;
}

export const narrate: Step = async ({ scene, device, dice }) => {
  const note = dice.pick((await device.annals.notes()).filter(({ root }) => root));
  if (!note) return undefined;
  const word = scene.newWord();
  const text = dice.pick([word, `${word}\n\n## More ${word}`]);
  const change = dice.pick<NarrativeChange>([
    { kind: "write", origin: "typed", text },
    { kind: "write", origin: "typed", text, by: "Lead" },
    { kind: "write", origin: "outside", text },
    // A draft is a model's text, so its word is not a person's.
    { kind: "draft", text: `Drafted ${scene.next()}`, model: "small" },
    { kind: dice.pick(["accept", "still-accurate", "not-needed"] as const) },
  ]);
  const outcome = await device.annals.narrate(note, change).catch(refusal);
  if (outcome === true && change.kind === "write") device.words.add(word);
  return `narrates "${note.path}" with ${JSON.stringify(change)}: ${outcome}`;
};

export const waive: Step = async ({ scene, device, dice }) => {
  const findings = (await device.annals.notes()).flatMap(
    ({ facts, ...note }) =>
      facts?.findings?.map((finding) => ({ finding, note: { ...note, facts } })) ?? [],
  );
  const found = dice.pick(findings.filter(({ finding }) => finding.severity === "minor"));
  if (!found) return undefined;
  const word = scene.newWord();
  const outcome = await waiveFinding(device.annals, found, { note: word }).catch(
    (error: unknown) => ({ accepted: false, message: refusal(error) }),
  );
  if (outcome.accepted) device.words.add(word);
  return `waives ${found.finding.id} in "${found.note.path}" with ${word}: ${outcome.message}`;
};

export const forget: Step = async ({ device, dice }) => {
  const [id, forgotten] = [`${device.world.tracker.prefix}t${dice.below(6)}`, dice.oneIn(2)];
  await device.annals.setForgotten({ source: "shop", id }, forgotten, "Annals");
  return `${forgotten ? "forgets" : "brings back"} ${id}`;
};

const nameOf = (path: string) => path.replace(/.*\/|\.md$/g, "");

export const narrateWithLink: Step = async (turn) => {
  const { scene, device, dice } = turn;
  const note = dice.pick((await device.annals.notes()).filter(({ root }) => root));
  if (!note) return undefined;
  const word = scene.newWord();
  const text = `${word}, after [[${nameOf(anyFile(turn)[0])}]].`;
  const change = { kind: "write", origin: "typed", text, by: "Lead" } as const;
  const outcome = await device.annals.narrate(note, change).catch(refusal);
  if (outcome === true) device.words.add(word);
  return `narrates "${note.path}" with ${JSON.stringify(text)}: ${outcome}`;
};

export const moveNote: Step = (turn) => {
  const { scene, device, dice } = turn;
  const [path, text] = anyFile(turn);
  const to = dice.pick([
    path.replace(/.*\//, "Archive/"),
    path.replace(/[^/]*$/, `Renamed ${scene.next()}.md`),
  ]);
  if (!path || device.files.has(to)) return undefined;
  device.files.delete(path);
  device.files.set(to, text);
  scene.hasUnprovenLines = true;
  // Obsidian may rewrite the links to it.
  const [before, after] = [path, to].map((name) => `[[${name.replace(/\.md$/, "")}`);
  const relinks = dice.oneIn(2);
  for (const [other, text] of relinks ? device.files : []) {
    const relinked = text
      .replaceAll(`${before}|`, `${after}|`)
      .replaceAll(`[[${nameOf(path)}]]`, `[[${nameOf(to)}]]`);
    device.files.set(other, relinked.replaceAll(`${before}\\|`, `${after}\\|`));
  }
  return `moves "${path}" to "${to}"${relinks ? ", and links follow" : ""}`;
};

export const deleteNote: Step = (turn) => {
  const [path, text] = anyFile(turn);
  turn.scene.retire(text);
  return turn.device.files.delete(path) ? `deletes "${path}"` : undefined;
};

const formatters: Record<string, (text: string) => string | Promise<string>> = {
  Prettier: (text) => format(text, { parser: "markdown" }),
  "Prettier, wrapping": (text) =>
    format(text, { parser: "markdown", proseWrap: "always", endOfLine: "crlf", singleQuote: true }),
  "a linter": (text) =>
    text
      .replace(/[ \t]+$/gm, "")
      .replace(/\n{3,}/g, "\n\n")
      .replace(/^- /gm, "* ")
      .replace(/^(> )?_(.*)_$/gm, "$1*$2*")
      .replace(/^## Acceptance Criteria/m, "## Acceptance criteria")
      .replace(/^(title: .*\n)(status: .*\n)/m, "$2$1"),
};

export const formatNote: Step = async (turn) => {
  const [path, text] = anyFile(turn);
  const name = turn.dice.pick(Object.keys(formatters));
  const formatted = await formatters[name]!(text);
  // What a formatter itself drops is not the sync's doing.
  if (formatted === text || visibleWordsIn(formatted).length < visibleWordsIn(text).length)
    return undefined;
  // Prettier takes git's marks for a heading and a quotation.
  if (/^<{7}/m.test(text) && name !== "a linter") turn.scene.isScrambled = true;
  turn.scene.hasUnprovenLines = true;
  turn.device.files.set(path, formatted);
  return `formats "${path}" with ${name}`;
};
