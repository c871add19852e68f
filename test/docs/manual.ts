import { readdirSync, readFileSync } from "node:fs";
import MarkdownIt from "markdown-it";

export const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync("docs", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export const read = (path: string) => readFileSync(path, "utf8");

const tokensOf = (page: string) => new MarkdownIt().parse(read(page), {});
const inlineOf = (page: string) => tokensOf(page).flatMap((token) => token.children ?? []);

export const linksIn = (page: string) =>
  inlineOf(page).flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);

export const codeSpansIn = (page: string) =>
  inlineOf(page).flatMap(({ type, content }) => (type === "code_inline" ? content : []));

export const blocksIn = (page: string, language: string) =>
  tokensOf(page).flatMap(({ info, content }) => (info === language ? content : []));

/** As GitHub makes them. */
export function anchorsIn(page: string) {
  return tokensOf(page)
    .filter((_token, index, all) => all[index - 1]?.type === "heading_open")
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, ""))
    .map((words) => words.replaceAll(" ", "-"));
}

/** Every TypeScript file under a folder, as one text. */
export function codeUnder(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .flatMap((name) => (name.endsWith(".ts") ? read(`${folder}/${name}`) : []))
    .join("\n");
}
