import { paragraphsOf } from "../../markdown/prose";
import { clip } from "../../wording/phrases";

/** What one box's line says. Days are as they were typed. */
export interface BoxFields extends Partial<Record<FieldName, string>> {
  title: string;
  tags: string[];
  block?: string;
}

/** By its key in Dataview's form, each field's emoji. */
const days = {
  completion: "✅",
  cancelled: "❌",
  created: "➕",
  start: "🛫",
  scheduled: "⏳|⌛",
  due: "📅|📆|🗓",
} as const;
const words = { id: "🆔", dependsOn: "⛔", repeat: "🔁", onCompletion: "🏁" } as const;
const priorities = { "🔺": "highest", "⏫": "high", "🔼": "medium", "🔽": "low", "⏬": "lowest" };

type FieldName = keyof typeof days | keyof typeof words | "priority";

const emojiOf = Object.entries({ ...days, ...words }) as [FieldName, string][];
const anyEmoji = [...emojiOf.map(([, emoji]) => emoji), ...Object.keys(priorities)].join("|");
const field = new RegExp(
  [
    "`[^`]{1,999}`",
    // The Tasks plugin misses a day that prose follows, though the person meant it.
    String.raw`(${Object.values(days).join("|")})\uFE0F? {0,9}(\d{4}-\d\d-\d\d)`,
    String.raw`(${Object.values(words).join("|")})\uFE0F?([\w ,!-]{1,999})(?=$|#|[[(]\w+::|${anyEmoji})`,
    String.raw`(${Object.keys(priorities).join("|")})\uFE0F?`,
    String.raw`[[(] ?(\w{1,40})::([^()[\]]{0,999})[\])],?`,
  ].join("|"),
  "gu",
);
const tag = /(^|\s)#((?=\d*[^\s\d])[\p{L}\p{M}\p{N}\p{Extended_Pictographic}_/-]+)/gu;
/** A longer line is cut here, as its rest is prose that no title could show. */
const longestLine = 4000;

export function readBoxFields(line: string, globalFilter: string): BoxFields {
  const fields: Partial<Record<FieldName, string>> = {};
  const whole = line.trim();
  const block = / \^([a-z\d-]+)$/i.exec(whole.slice(-200))?.[1];
  const said = block ? whole.slice(0, -block.length - 2) : whole;
  const bounded =
    said.length > longestLine
      ? `${said.slice(0, longestLine / 2)}…${said.slice(-longestLine / 2)}`
      : said;
  const rest = bounded.replace(field, (found, ...groups: (string | undefined)[]) => {
    const [dayEmoji, day, wordEmoji, value, priority, key, keyed] = groups;
    const emoji = dayEmoji ?? wordEmoji;
    const [name] =
      emojiOf.find(([name, marks]) => (emoji ? marks.includes(emoji) : name === key)) ?? [];
    if (name) fields[name] = (day ?? value ?? keyed)?.trim();
    else if (priority) fields.priority = priorities[priority as keyof typeof priorities];
    else if (key === "priority") fields.priority = keyed?.trim();
    else if (key === undefined) return found;
    return " ";
  });
  const unfiltered = rest.split(/\s+/).filter((word) => word && word !== globalFilter);
  const isTag = (word: string): boolean => word.replace(tag, "") === "";
  const tags = [...new Set([...unfiltered.join(" ").matchAll(tag)].map(([, , name = ""]) => name))];
  // A tag inside the sentence is a word of it.
  const from = unfiltered.findIndex((word) => !isTag(word));
  while (from >= 0 && isTag(unfiltered.at(-1) ?? "")) unfiltered.pop();
  const title = paragraphsOf(`\u2060${unfiltered.slice(Math.max(from, 0)).join(" ")}`).join(" ");
  return { ...fields, title: clip(title, 300), tags, block };
}
