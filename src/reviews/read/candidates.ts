import type { ScannedLine } from "../../markdown/scan";
import type { Field } from "../review";
import { fieldNamed, fieldsIn, leadingField, trimmed } from "./fields";
import { severityOfCandidate, type Candidate } from "./finding";
import { labelOn, withoutLabel } from "./line-labels";
import { bareWords, hasContent, saysNone, saysNothing, spanOf, type Part } from "./outline";
import { candidatesIn, opensItem } from "./paragraphs";
import { sectionSeverity } from "./section-severity";
import { namesSection, sectionUnder, type Section } from "./sections";
import { knownSeverityIn } from "./severities";
import { readTitle, type Title } from "./titles";

/** All that could be a finding, in the order of the text, and by each part what its section is. */
export function candidatesOf(
  text: string,
  parts: Part[],
  isLaterRound: boolean,
): { candidates: Candidate[]; sections: Section[] } {
  const candidates: Candidate[][] = [];
  const sections: Section[] = [];
  const open: { level: number; section: Section }[] = [];
  const titles = parts.map((part) => {
    const title = readTitle(withoutLabel(part.title));
    return { ...title, severity: title.severity ?? tabledSeverity(part) };
  });
  const isRated = parts.map(
    (part, at) =>
      (!fieldNamed(part.title) &&
        (titles[at]?.severity ?? labelOn(part.title) ?? sectionSeverity(part.title)) !==
          undefined) ||
      ratesItself(part, []),
  );
  const topics = bareTopics(parts, titles);
  const isOnlyTitle = parts.slice(2).every(({ level }) => level > (parts[1]?.level ?? 0));
  for (let at = 0, part = parts[0]; part; part = parts[++at]) {
    while ((open.at(-1)?.level ?? -1) >= Math.max(part.level, 1)) open.pop();
    const parent = open.at(-1)?.section ?? plain;
    let end = at + 1;
    while ((parts[end]?.level ?? 0) > part.level && part.level > 0) end++;
    const children = parts.slice(at + 1, end);
    const title = titles[at] ?? readTitle("");
    const label = labelOn(part.title);
    const isHeader =
      title.severity !== undefined &&
      (!title.id || /^P\d$/.test(title.id) || isOnlyTable(part)) &&
      !sectionSeverity(part.title) &&
      headsItems(part, children);
    const namesGroup =
      isHeader ||
      (sectionSeverity(part.title) !== undefined &&
        !(title.id && title.words && parent.severity && !/^P\d$/.test(title.id)));
    // A priority beside the review's own title is that of the work reviewed.
    const isReview =
      at === 1 && part.level === 1 && /\breview\b/i.test(part.title) && !isDescribed(part);
    const isOwn =
      label !== undefined ||
      (!isReview && (ratesItself(part, children) || (title.severity !== undefined && !namesGroup)));
    // The numbered steps of a finding that has a number and a severity are no findings.
    const isMember = (child: Part, place: number): boolean =>
      isRated[at + 1 + place] === true ||
      (!(isOwn && title.id) &&
        !fieldNamed(child.title) &&
        titles[at + 1 + place]?.id !== undefined);
    const isGroup =
      (namesGroup && !isOwn) ||
      children.some(isMember) ||
      (label === undefined &&
        (topics.has(part) ||
          isTopic(part, children) ||
          (!isOwn && !title.id && isOnlyTable(part))));
    const isListed =
      part.level > 1 &&
      !saysNothing(part.title) &&
      !/^\W*status:/i.test(part.title) &&
      (title.id !== undefined || isDescribed(part) || !namesSection(part.title)) &&
      (parent.severity !== undefined || parent.kind === "findings");
    const isNumbered =
      part.level > 2
        ? title.id !== undefined || isDescribed(part)
        : part.level === 2 &&
          title.id !== undefined &&
          (/^[CHML]-\d/.test(title.id) ||
            isDescribed(part) ||
            children.some((child) => fieldNamed(child.title) === "description"));
    // How a finding came by its severity is no second finding.
    if (/^\W*likelihood\b/i.test(part.title)) {
      sections[at] = plain;
      continue;
    }
    const candidate = (): Candidate => ({
      ...headed(text, part, children),
      title,
      section: parent,
      isItem: true,
      label,
    });
    if (
      part.level > 0 &&
      !isGroup &&
      (isOwn || (isListed && parent.severity && !(saysNone(part) && !title.id)))
    ) {
      candidates.push([candidate()]);
      for (; at < end; at++) sections[at] = parent;
      at--;
      continue;
    }
    // The file's own title says what is reviewed, whatever its words.
    const isFileTitle =
      at === 1 &&
      isOnlyTitle &&
      !namesGroup &&
      (part.level === 1 || /review|audit/i.test(part.title));
    const own = isFileTitle
      ? plain
      : sectionUnder(parent, part.title, isLaterRound, isHeader ? title.severity : undefined);
    // Whatever its words, a topic among rated findings leaves them their severity.
    const isRatedTopic = topics.has(part) && isListed && parent.severity && !own.severity;
    const section =
      part.level > 1 && title.severity && !namesGroup
        ? { ...own, severity: title.severity }
        : isRatedTopic
          ? parent
          : own;
    open.push({ level: part.level, section: part.level === 0 ? plain : section });
    sections[at] = section;
    const items = candidatesIn(text, part.lines, section, isLaterRound);
    const holdsRated = items.some((item) => severityOfCandidate(text, item) !== undefined);
    // With nothing rated in it, a heading among findings is itself one that lacks a severity.
    candidates.push(
      !isGroup &&
        !holdsRated &&
        (isListed || isNumbered) &&
        !children.some(({ title }) => /\b(?:issues|concerns)\W*$/i.test(title)) &&
        !saysNone(part) &&
        section.kind !== "passed"
        ? [{ ...candidate(), to: children[0]?.head.from ?? candidate().to }]
        : items,
    );
  }
  return { candidates: candidates.flat(), sections };
}

const plain: Section = { kind: "plain" };

/** A finding's fields may be the rows of a table. */
function tabledSeverity({ level, title, lines }: Part): string | undefined {
  const values = lines.flatMap(
    ({ kind, text }) =>
      (kind === "prose" &&
        /^\|[ *]{0,9}severity[ *:]{0,30}\|([^|]{1,200})\|\s*$/i.exec(text)?.[1]) ||
      [],
  );
  return level > 1 && values.length === 1 && !namesSection(title)
    ? knownSeverityIn(values[0] ?? "")
    : undefined;
}

function isDescribed({ lines }: Part): boolean {
  return lines.some((line) => /^(?:description|location)$/.test(leadingField(line)?.name ?? ""));
}

const urgency =
  /\b(?:(?:must|should|could|to) (?:fix|address|have)|(?:fix|address) (?:before|soon|now|first|this|when|immediately)|before \w+|immediate\w*|polish|optional|recommended|issues|improvements)\W*$/i;

/** Whether the words after a severity are a remark on a list, as in "P1: fix soon", and no finding's title. */
function headsItems(part: Part, [child]: Part[]): boolean {
  const first = part.lines.find(hasContent);
  if (!first) return child !== undefined && !fieldNamed(child.title);
  return (
    (/^(?:\*\*\d+[.)]|\d+[.)] +\*\*|\| ?(?:#|ID) )/.test(first.text) &&
      !part.lines.some((line) => /^\*\*\p{L}/u.test(line.text) && leadingField(line)?.name)) ||
    /^\*\*1[.)]/.test(first.text) ||
    (opensItem(first) && urgency.test(part.title))
  );
}

/** Nothing but numbered rows, which are not one finding's places. */
function isOnlyTable({ lines }: Part): boolean {
  const said = lines.filter(hasContent);
  const second = /^\| ?(?:# +\|([^|]*)|(ID) +)\|/
    .exec(said[0]?.text ?? "")
    ?.slice(1)
    .find(Boolean);
  return (
    !!second && fieldNamed(second) !== "location" && said.every(({ text }) => text.startsWith("|"))
  );
}

/** A heading with no words of its own, above findings that are set out in full. */
function isTopic(part: Part, [child]: Part[]): boolean {
  return !part.lines.some(hasContent) && !!child && !fieldNamed(child.title) && isDescribed(child);
}

const topic = /^(?:`[^`]+`|\S+(?: \S+)?)$/;
const numberedTopic = /^\S+ (?:enhancements|improvements|recommendations|suggestions)$/i;

/** Headings above bare lists. Where one plainly names a topic or a file, so do its like beside it. */
function bareTopics(parts: Part[], titles: Title[]): Set<Part> {
  let [run, last] = [0, ""];
  const lists = parts.flatMap((part, at) => {
    const { id, severity, words = "" } = titles[at] ?? {};
    const outer = part.lines.filter((line) => hasContent(line) && /^\S/.test(line.text));
    const isBare = !severity && outer.length > 1 && outer.every(opensItem);
    const form = [isBare, part.level, !id, fieldNamed(words)].join();
    if (form !== last) [run, last] = [run + 1, form];
    return isBare ? { part, run, isPlain: (id ? numberedTopic : topic).test(words) } : [];
  });
  const plainRuns = new Set(lists.flatMap((list) => (list.isPlain ? list.run : [])));
  return new Set(lists.flatMap((list) => (plainRuns.has(list.run) ? list.part : [])));
}

/** Whether a severity field belongs to the heading, and not to an item below it. */
function ratesItself(part: Part, children: Part[]): boolean {
  const direct = children.filter(({ level }) => level === children[0]?.level);
  if (direct.some((child) => fieldNamed(child.title) === "severity")) return true;
  const rates = (line: ScannedLine): boolean => leadingField(line)?.name === "severity";
  const first = part.lines.findIndex(rates);
  if (first < 0) return false;
  if (
    /(?:summary|assessment|conclusion|verdict|findings)\W*$/i.test(part.title) &&
    !isDescribed(part)
  )
    return false;
  if (readTitle(part.title).id && !/(?:issues|findings|defects)\b/i.test(part.title)) return true;
  const labels = part.lines.filter(rates).map((line) => leadingField(line)?.label);
  if (labels.length > new Set(labels).size) return false;
  const above = part.lines.slice(0, first).filter((line) => !leadingField(line));
  return !above.some(
    (line) => opensItem(line) || (line.kind === "prose" && line.text.startsWith("**")),
  );
}

function headed(
  text: string,
  part: Part,
  children: Part[],
): Pick<Candidate, "from" | "to" | "head" | "shape" | "fields"> {
  const endOf = ({ lines, head }: Part): number => {
    const last = lines.filter(hasContent).at(-1);
    return last ? spanOf(last).to : head.to;
  };
  const subheadings = children.flatMap((child): Field[] => {
    const inner = fieldsIn(text, child.lines, false);
    const to = inner[0]?.from ?? endOf(child);
    const value = trimmed(text, { from: child.head.to, to });
    const label = bareWords(child.title);
    return [{ name: fieldNamed(label), label, from: child.head.from, to, value }, ...inner];
  });
  const fields = [...fieldsIn(text, part.lines, false), ...subheadings];
  const to = endOf(children.at(-1) ?? part);
  return { from: part.head.from, to, head: part.head, shape: "heading", fields };
}
