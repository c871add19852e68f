const severe = "critical|blockers?|blocking|high|major|important|serious|severe|must[ -]fix|p0|p1";
/** A severity that is set off as a tag: in capitals, in emphasis, in brackets, in a cell or beside its label. */
const tags = [
  /\b(?:critical|high|major|p0)[ -]severity\b|^#\W{1,8}high[ -]risk\b/i,
  /\b(?:CRITICAL|BLOCKER|HIGH|MAJOR|P0)\b(?!-[A-Za-z])/,
  new RegExp(
    String.raw`(?:[*_[(|>]|\p{Extended_Pictographic}\uFE0F?) ?(?:${severe})(?: (?:severity|priority|risk|issue))?[*_ ]{0,3}[*_\])|<:—–]`,
    "iu",
  ),
];
const field = new RegExp(
  String.raw`\b(?:severity|priority|criticality|risk level|level(?="| =))\W{1,12}(?:${severe}|error)\b(?!-)`,
  "iu",
);
/** A heading or an item that opens or closes with a severity. */
const titled = new RegExp(
  String.raw`^[\s>#*+-]*(?:<\w+>){0,3}(?:(?:[A-Z]{1,8}[ -]?)?#?\d[\d.]{0,6})?\W{0,8}(?:${severe})(?![\w-])(?: \([^()]{1,60}\))?\W{0,3}(?:[:—–\])*<-]|$)|(?:\/\/|#) (?:${severe}):|^[\s>]*#+ (?:.*[\s[(])?(?:critical|blocker|p0|must[ -]fix)s?\b`,
  "iu",
);
const denial = new RegExp(
  String.raw`\b(?:no|0|zero|without|non|not|nor|nothing|never|none(?: of the)?|neither|\w+n['’]t)[ *_-]{1,4}(?:[\w'’]+[ */-]{1,3}){0,3}?(?:${severe})\b(?![^.]{0,30}\b(?:except|other than|apart from|besides)\b)(?:\W{1,4}(?:or |and )?(?:${severe}))*|\b(?:${severe})[\w ]{0,20}\W{1,8}(?:0|none)\b|\b(?:confidence|quality)(?: level)?\W{1,8}high\b`,
  "giu",
);

/** Uses that rate nothing, such as "safety-critical", "the critical path" and "a blocking call". */
const ordinary = new RegExp(
  [
    String.raw`\w-(?:critical|blocking)`,
    "critical (?:paths?|sections?|css|for|to|flows?|functions?|features?|operations?|data|logic|components?)",
    "blocking (?:calls?|i/o|io|the|on|a|other)",
    "major (?:versions?|releases?|bumps?|upgrades?|changes?|features?|components?|browsers?|refactor(?:ing)?|improvements?)",
    "high[ -](?:level|quality|confidence|contrast|volume|traffic|load|frequency|value|water|cardinality|coverage|latency|throughput|resolution|entropy|signal|bit)",
    "(?:too|very|how|quality is) high|from (?:high|critical|major)",
  ]
    .map((use) => `(?:${use})(?![\\w-])`)
    .join("|"),
  "gi",
);
const anywhere = new RegExp(String.raw`\b(?:${severe}|must be fixed)\b`, "i");
/** Beside a place in the code any use counts. Elsewhere it takes one of these, as the words are common. */
const telling = [
  /\b(?:blockers?|must[ -]fix|p[01](?![\w-]|\.\d)|must-?\s*$|show-?stoppers?)/i,
  /\b(?:critical|major|serious|severe|blocking)\W{1,3}(?:\w+ ){0,2}(?:issue|bug|problem|flaw|finding|defect|vulnerabilit|concern|gap|regression|hole|bypass)/i,
  /(?:\b(?:is|it['’]s|as|to|rated|sev|rating|danger)\W{1,4}|[#:—–] ?)(?:critical|blocking|major|high)(?![\w-]| [a-z])/i,
  /^\W*(?:high|critical|major),\S/i,
];
const settled =
  /\b(?:is|are|was|were|been|all|now|and|issues|findings)\b(?: \w+)? \**(?:fixed|resolved|addressed|closed)\b|\bfound none\b/i;
const exception = /\b(?:except|apart from|but|(?:one|two|three|\d) of)\b/i;

export const citesLine = (text: string): boolean => /\.\w{1,8}(?::|#L|\W{1,4}line\W)\d/.test(text);

/**
 * How a line names a blocking severity that it does not deny: in a `field`, at the head of a
 * `title`, as a `tag` elsewhere, or as a `remark` in a sentence. A finding's row has other scales
 * too, such as confidence, so there only a telling remark counts.
 */
export function blockingFormOf(
  line: string,
  remarks: "any" | "telling" | "none",
): "field" | "title" | "tag" | "remark" | undefined {
  const lead = line.slice(0, 2000).replace(/([a-z])_(?=fix|severity)/gi, "$1 ");
  if (!/critical|block|high|major|important|serious|sever|must|p[01]|error/i.test(lead))
    return undefined;
  // An unticked "No critical issues" denies nothing.
  const words = lead.includes("[ ] ") ? lead : lead.replace(denial, "");
  if (field.test(words)) return "field";
  if (titled.test(words)) return "title";
  const prose = words.replace(/`(\[\w+\])`|`[^`]*`/g, "$1");
  const forms =
    (remarks === "any" && citesLine(words)) || /^\W*severity\b/i.test(words)
      ? [anywhere, ...telling]
      : telling;
  const isRemark = (sentence: string): boolean => {
    const rating = sentence.replace(ordinary, "");
    return (
      forms.some((form) => form.test(rating)) &&
      (!settled.test(sentence) || exception.test(sentence))
    );
  };
  if (remarks !== "none" && prose.split(/[.!?] /).some(isRemark)) return "remark";
  return tags.some((tag) => tag.test(prose)) ? "tag" : undefined;
}
