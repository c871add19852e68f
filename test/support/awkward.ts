import MarkdownIt from "markdown-it";
import { parse } from "yaml";
import { resolverFor } from "./links";
import type { TaskSketch } from "./world";

/** Each would act somewhere, if it were written as it is. */
export const awkwardTexts = [
  "a\n\n## Forged\n\nForged\n===\n- [ ] to do",
  "#forged #a/b ==marked== key:: value ^block",
  "![[Secret]] [[Secret]] [s](Secret.md) ![i](https://forged.example/i.png) [^1] ^[note]",
  "[[Secret]]",
  "[]][Secret][[]",
  "[s](Secret.md)",
  "[run](javascript:forged) <obsidian://forged> [r]: file:///forged",
  '<img src=x onerror=forged()> <b class="forged">b</b> "><iframe>',
  "```dataviewjs\nforged()\n```\n~~~annals\nunclosed",
  "`$= forged()` `= this.forged` <% forged() %> $x$ $$",
  "\u1FEF$= forged()\u1FEF <\u0007% forged() %> [\u202E[Secret]]",
  "%% hidden --> <!-- annals:end forged --> <!-- hidden",
  "> [!danger] Forged\n| a | b |\n|---|---|",
  "\n---\ntags: [forged]\n---\n<<<<<<< HEAD\n=======",
  "=FORGED(1)",
  "\u001b[31m@FORGED(1);\u0007+FORGED(2)",
  "\u001b]0;forged\u0007 \u001b[2J \u009b2J \u007f \b\r \u0085 \u2028 \u202Edegrof\u2066",
  "--upload-pack=forged ../../up \\",
];

export const allAwkward = awkwardTexts.join("\n");

/** What steers a terminal or reorders a line. */
export const steering = /[^\P{Cc}\n\t]|[\u2028\u2029\u202A-\u202E\u2066-\u2069]/u;

/** A root, its subtask and their dependency, with this text in every field that takes text. */
export function awkwardTasks(text: string): (TaskSketch & { id: string })[] {
  const filled = (names: string) => Object.fromEntries(names.split(" ").map((key) => [key, text]));
  const at = "2026-03-02T09:00:00.000Z";
  const finding = {
    ...filled("origin author file criterion expected actual fix evidence resolution"),
    ...filled("resolvedByCommit title description category location"),
    round: 1,
    createdAt: at,
  };
  const task = {
    ...filled("title status project team type priority assignee createdBy pullRequest branch"),
    ...filled("externalRef summary description criteria"),
    state: "completed" as const,
    createdAt: "2026-03-01T09:00:00.000Z",
    completedAt: at,
    bounces: 2,
    authors: [text],
    labels: [text],
    findings: [
      { ...finding, id: text, severity: text, status: "open" },
      { ...finding, id: "f2", severity: "minor", status: "open" },
      { ...finding, id: "f3", severity: "major", status: "waived" },
    ],
    commits: [{ hash: text, subject: text, author: text }],
    notes: [{ label: text, text }],
    comments: [{ author: text, text }],
  };
  const links = [`${text}1`, `${text}2`].map((id) => ({ kind: "waits-for" as const, id }));
  return [
    { ...task, id: "root", links },
    { ...task, id: `${text}0`, parentId: "root" },
    { ...task, id: `${text}1`, state: "open", completedAt: undefined },
  ];
}

/** CommonMark, with what Obsidian and Dataview add to it. */
const markdown = new MarkdownIt({ html: true });
markdown.validateLink = () => true;
markdown.inline.ruler.before("link", "obsidian", (state, silent) => {
  const rest = state.src.slice(state.pos, state.posMax);
  const startsWord = /^\s?$/.test(state.src[state.pos - 1] ?? "");
  const [found] =
    /^(?:!?\[\[[^\n]*?\]\]|%%|\$|==|::\s|\[\^|\^\[|\^[\w-]+$|\[[ !]\w*\])/.exec(rest) ??
    (startsWord ? /^#\d*[\p{L}_/-]+/u.exec(rest) : null) ??
    [];
  if (!found) return false;
  if (!silent) state.push("obsidian", "", 0).content = found;
  state.pos += found.length;
  return true;
});

const ourComment = /^<!-- (?:annals:(?!end forged)|jkz:)[^<>]*-->\s*$/;
const ourCallout = /^\[!(?:abstract|warning|question|info|example)\]$/;

/**
 * All in a note that would act, by parsers that our escaping does not use. Links may lead to the
 * web or to `paths`. `ours` matches further syntax that the writer itself uses.
 */
export function activeIn(note: string, paths: Iterable<string> = [], ours = /^$/): string[] {
  const resolve = resolverFor(paths);
  const isOurLink = (link: string) => resolve(/^\[\[([^|]*)\|[^[\]]*\]\]$/.exec(link)?.[1] ?? "?");
  const [head = "", yaml = ""] = /^---\n([^]*?)\n---\n/.exec(note) ?? [];
  const raw = new RegExp(`${steering.source}|<%|^(?:<{7}|={7}|>{7})`, "gmu");
  const active = [...new Set(note.match(raw))].map((found) => `raw ${encodeURI(found)}`);
  for (const [name, value] of Object.entries(parse(yaml) ?? {})) {
    const isLink = /^\[\[.*\]\]$|^\[.*\]\(.*\)$/s.test(String(value)) && !isOurLink(String(value));
    if (isLink || typeof value === "object") active.push(`property ${name}`);
  }

  const blocks = markdown.parse(note.slice(head.length), {});
  blocks.forEach((block, at) => {
    if (block.type === "heading_open" && /^Forged$/.test(blocks[at + 1]!.content))
      active.push("heading");
    for (const token of [block, ...(block.children ?? [])]) {
      const { type, content, info } = token;
      const acts =
        (type.startsWith("html") && !ourComment.test(content)) ||
        type === "image" ||
        (type === "link_open" &&
          !/^https?:|^\.\/|^questions\.md/.test(String(token.attrGet("href")))) ||
        (type === "fence" && !/^(?:text|mermaid|ts|)(?: |$)/.test(info)) ||
        (/code|fence/.test(type) && /^\s*\$?=/.test(content)) ||
        (type === "obsidian" && !ourCallout.test(content) && !isOurLink(content));
      const shown = `${type} ${token.attrGet("href") ?? info}${content}`;
      if (acts) active.push(shown.slice(0, 120));
    }
  });
  return active.filter((found) => !ours.test(found));
}
