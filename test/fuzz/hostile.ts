export type Piece = string | ((at: number) => string);

const marks = [
  ...[" ", "\t", "[", "]", "(", "*", "_", "`", "~", ">", "|", "#", "-", ".", ":", "?", "!", "\\"],
  ...["<", "{", '"', "'", ",", "/", "%", "&", "1", "a", "A", "é", "😀", "漢", "\u0301", "\0"],
];
const openers = [
  ...["<!--", "%%a", "[[", "![[", "[a](", "[a]((", "](", "[[a|", "[[0a1b2c3d#", "**a ", "` ``"],
  ...["a ", "a.", "a/", "a-", "1.", "a: ", "? ", ". ", "- ", "> ", "\\|", "a|", " — ", "→"],
  ...["<b>", "<div>", "<a ", "http://", "a.ts:1 ", "[deleted:", "\u001B[0m", "verified ", "Q1"],
];
const lines = [
  ...["\n", "\r", " \n", "a\n", "a\n\n", "-\n", "- a\n", "  - a?\n", "1. a?\n", "> a\n", "---\n"],
  ...["```\n", "```a\n", "<!--\n", "# a\n", "## a?\n", "|a|b|\n", "|-|-|\n", "a: b\n", "- - a\n"],
  ...["<<<<<<< a\n", "<<<<<<< a\n=======\n", "author: a\n", "**A:** a\n", "**Note:** a\n"],
  ...["### Q1. a\n", "### 1. HIGH: a\n", "## Narrative\n", "## Parent\n", "<p>a</p>", "a,b\n"],
  ...["<!-- annals:begin parent a a -->\n## Parent\n", "<tr><td>a</td></tr>", "<li>a</li>"],
];
export const numbered: Piece[] = [
  (at) => `k${at}: v\n`,
  (at) => `k${at}: &a${at} v\nj${at}: *a${at}\n`,
  (at) => `${" ".repeat(at % 400)}k:\n`,
  (at) => `## h${at}\nword ${at}\n`,
  (at) => `### Q${at}. Why ${at}?\n**Answer:** bug\n`,
  (at) => `## T${at}\n### Q${at}. Why ${at}?\n**Answer:** bug\n`,
  (at) => `### WP${at}: a\n`,
  (at) => `- D${at}. HIGH: a${at}.ts:1\n`,
  (at) => `| ${at} | why ${at}? | bug |\n`,
  (at) => `${at},why ${at}?,bug\n`,
  (at) => `w${at} `,
  (at) => `[[n${at}]] `,
];

/** What hurts a parser when it is repeated: marks that never close, and lines of every kind. */
export const pieces: Piece[] = [...marks, ...openers, ...lines, ...numbered];

/** At least `length` characters of one piece. */
export function runOf(piece: Piece, length: number) {
  if (typeof piece === "string") return piece.repeat(Math.ceil(length / piece.length));
  let run = "";
  for (let at = 1; run.length < length; at++) run += piece(at);
  return run;
}
