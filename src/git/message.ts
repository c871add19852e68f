import { oneLine } from "../markdown/escape";
import { shortIdOf, trackerIdOf } from "../tasks/identity";
import { withoutAddresses } from "../wording/addresses";
import { clip } from "../wording/phrases";

/** How a tracker's tasks are named in a commit. */
export interface Naming {
  /** What its ids begin with, in lower case and up to the first dash. */
  stems: string[];
  /** How a bare number is customarily written: `task 12`, or GitHub's `#12`. */
  numbers: "task" | "#";
}

export interface Told {
  subject: string;
  /** As `nameOf` gives them, the tasks whose work the message says that it is. */
  names: string[];
  /** The same for the branch that it merges. */
  branchNames: string[];
  pullRequest?: string;
  reverts?: string;
}

/** Before a name in the body, it says that this is the task's work. */
const claims =
  /(?:^|[\s(])(?:fix(?:e[sd])?|close[sd]?|closing|resolve[sd]?|implement(?:s|ed)?|complete[sd]?|finish(?:e[sd])?|part of)\b[\s:(]*(?:(?:issues?|beads?|tasks?|tickets?)[\s:]+)?$|^[\s*-]*(?:refs?|tasks?|issues?|beads?|tickets?):\s*$/i;
/** Before a name anywhere, it says that the task is only spoken of. */
const disclaims =
  /\b(?:see(?: also)?|cf|relate[sd](?: to)?|(?:un)?block(?:s|ed|ing)?(?: by| on)?|depends on|after|before|since|until|from|like|unlike|per|(?:introduced|caused|broken|found|discovered|added|tracked|missed) (?:in|by|during|as)|regress\w+ (?:in|of)|follow-?ups?(?: to| for| in)?|todo|next|defer(?:red)?(?: to)?|file[sd]?|filing|reopen(?:ed)?|prep(?:are)? for|not)\b[\s:(]*(?:(?:issues?|beads?|tasks?|tickets?)[\s:]+)?$|\b(?:add(?:s|ed)?|create[sd]?|open(?:s|ed)?|new|track|plan|archive)\s+(?:(?:follow-?up|backlog|issues?|beads?|tasks?|tickets?|epic)[\s:]+)*$/i;
/** What may stand between the names of one list. */
const joins = /^(?:[\s,/&+]|and\b)*$/;
const mergedBranch =
  /^Merge (?:pull request #\d+ from [^\s/]+\/(\S+)|(?:remote-tracking )?branch '([^']+)')|^Merged in (\S+)/;

/** What stands for a task in a message: `k-1.2`, `task 5.1`, `#12`. */
export function nameOf(id: string, { numbers }: Pick<Naming, "numbers">): string {
  const bare = shortIdOf(id).toLowerCase();
  const number = /(?:^|\/)(\d+(?:\.\d+)*)$/.exec(bare)?.[1];
  const isUuid = bare !== trackerIdOf(id).toLowerCase();
  return number && !isUuid
    ? `${numbers === "#" ? "#" : "task "}${unpadded(number)}`
    : unpadded(bare);
}

export function stemOf(id: string): string | undefined {
  const isUuid = shortIdOf(id) !== trackerIdOf(id);
  return isUuid ? "uuid" : /^([a-z]\w*)-[^/]+$/i.exec(id)?.[1]?.toLowerCase();
}

/** A name may run on into words, as in the branch `k-1-refunds`. The longest reading comes first. */
export function readingsOf(name: string): string[] {
  const parts = name.split("-");
  return parts.flatMap((_part, at) => {
    const rest = parts[parts.length - at];
    const reading = parts.slice(0, parts.length - at).join("-");
    return at === 0 || (reading.includes("-") && /\D/.test(rest ?? "")) ? reading : [];
  });
}

export function messageReader({ stems, numbers }: Naming): (message: string) => Told {
  const number = String.raw`\d+(?:\.\d+)*`;
  const forms = [
    ...stems.map((stem) =>
      stem === "uuid" ? String.raw`[\da-f]{8}` : String.raw`${stem}(?:-[a-z\d]+)+(?:\.\d+)*`,
    ),
    numbers === "#"
      ? String.raw`(?:#|gh-|issue-)\d+`
      : String.raw`(?:sub)?tasks?[ _-]?#?${number}(?:(?:, ?| and | & )${number})*`,
  ];
  const pattern = new RegExp(
    String.raw`(^|[^a-z\d-]|\b(?:fix|feat|feature|bug|issue)-)(${forms.join("|")})(?![a-z\d]|\.\d)`,
    "gi",
  );
  const spelt = (written: string): string[] => {
    const name = unpadded(written.toLowerCase());
    if (stems.some((stem) => name.startsWith(`${stem}-`)) || /^[\da-f]{8}$/i.test(written))
      return [/-/.test(name) ? name : written.toLowerCase()];
    const prefix = numbers === "#" ? "#" : stems.includes("task") ? "task-" : "task ";
    return (name.match(/\d+(?:\.\d+)*/g) ?? []).map((digits) => prefix + digits);
  };
  const namesIn = (line: string, isSubject: boolean): string[] => {
    let [end, isWork, isRange] = [0, false, false];
    return [...line.matchAll(pattern)].flatMap(({ 1: lead = "", 2: written = "", index }) => {
      const from = index + lead.length;
      const before = line.slice(Math.max(0, from - 60), from);
      if (end === 0 || !joins.test(line.slice(end, from)))
        isWork = claims.test(before) || (isSubject && !disclaims.test(before));
      end = from + written.length;
      // `k-69 to k-99` sums up many tasks.
      if (/^ (?:to|through) \w+-\d/.test(line.slice(end, end + 40))) isRange = true;
      return isWork && !isRange ? spelt(written) : [];
    });
  };
  return (message) => {
    const [subject = "", ...body] = message.trim().split("\n");
    const [, ...branches] = mergedBranch.exec(subject) ?? [];
    const reverts = /^This reverts commit ([\da-f]{7,64})/m.exec(message)?.[1];
    const pull = /^Merge pull request #(\d+)|\(#(\d+)\)\s*$/.exec(subject);
    const isRevert = reverts !== undefined || /^revert\b/i.test(subject);
    const names = isRevert
      ? []
      : [...namesIn(subject, true), ...body.flatMap((line) => namesIn(line, false))];
    return {
      subject: withoutAddresses(subject),
      names: [...new Set(names)],
      branchNames: namesIn(
        branches.join("").replace(/(^|\/)(\d+)-/, numbers === "#" ? "$1#$2 " : "$&"),
        true,
      ),
      pullRequest: pull ? `#${pull[1] ?? pull[2] ?? ""}` : undefined,
      reverts,
    };
  };
}

function unpadded(name: string): string {
  return name.replace(/(^|[-. ])0+(?=\d+(?:$|[-., ]))/g, "$1");
}

/** Some people give their address as their name. */
export function personIn(author: string): string {
  return clip(oneLine(withoutAddresses(author.replace(/^([^\s@]+)@\S+$/, "$1"))), 80);
}
