import { howKnown } from "../../notes/render-commits";
import { bodyOf, filePathsOf, type EvidenceCommit } from "../../oversight/evidence/evidence";
import { count, listOf, messageOf } from "../../wording/phrases";
import { drawMuted } from "../elements";

const filesInSight = 6;

/** All of it is drawn as text. The diff is fetched when it is first opened. */
export function drawCommit(
  row: HTMLElement,
  one: EvidenceCommit,
  task: string | false,
  diff: (hash: string) => Promise<string>,
): void {
  const { hash, subject, author, how, release, revertedBy } = one.commit;
  row.createDiv({ text: subject });
  const reverted = revertedBy && `reverted by ${revertedBy.slice(0, 8)}`;
  drawMuted(row, hash.slice(0, 8), author, release, how && howKnown[how], reverted, task);
  if (bodyOf(one)) row.createDiv({ cls: "annals-commit-message", text: bodyOf(one) });
  const paths = filePathsOf(one);
  drawMuted(row, listOf(paths, filesInSight));
  if (!one.whole) return;

  const details = row.createEl("details", "annals-diff");
  details.createEl("summary", { text: `Diff of ${count(paths.length, "file")}` });
  const fill = (patch: string): void => {
    const block = details.createDiv({ cls: "annals-code", attr: { tabindex: 0 } });
    for (const text of patch.trimEnd().split("\n"))
      block.createDiv({ cls: "annals-code-line", text, attr: { "data-sign": text.charAt(0) } });
  };
  const fail = (error: unknown): unknown =>
    details.createDiv({ cls: "annals-problem", text: messageOf(error) });
  details.addEventListener("toggle", () => void diff(hash).then(fill, fail), { once: true });
}
