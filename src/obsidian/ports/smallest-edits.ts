import { diffLines } from "diff";
import type { Edit } from "../../markdown/edits";

/** Edits that turn one text into another and touch little else, so that a caret stays in place. */
export function smallestEdits(before: string, after: string): Edit[] {
  const parts = diffLines(before, after, { maxEditLength: 2000 });
  if (!parts) return [trimmed({ from: 0, to: before.length, insert: after }, before)];
  const edits: Edit[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const last = edits.at(-1);
    const edit = last?.to === at ? last : { from: at, to: at, insert: "" };
    if (added) edit.insert += value;
    else at += value.length;
    if (removed) edit.to = at;
    if ((added || removed) && edit !== last) edits.push(edit);
  }
  return edits.map((edit) => trimmed(edit, before));
}

function trimmed({ from, to, insert }: Edit, before: string): Edit {
  // By code point, so that no edit splits an emoji.
  const [old, fresh] = [Array.from(before.slice(from, to)), Array.from(insert)];
  const most = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < most && old[head] === fresh[head]) head++;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return {
    from: from + old.slice(0, head).join("").length,
    to: to - old.slice(old.length - tail).join("").length,
    insert: fresh.slice(head, fresh.length - tail).join(""),
  };
}
