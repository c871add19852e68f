import { foldPath } from "../../markdown/links";
import { setProperties } from "../../markdown/properties";
import { hashOf } from "../../values/hash";
import type { Vault } from "../../vault/ports";

export interface SavedReport {
  path: string;
  outcome: "created" | "updated" | "unchanged";
}

/** The property is a hash of the body as we wrote it. */
function noteFor(body: string, date: string): string {
  return setProperties(`\n${body}`, [
    ["annals_sweep", `v1-${hashOf(body)}`],
    ["date", { dateTime: date }],
  ]);
}

/** Whether every character is still ours. Any doubt counts as a person's edit. */
function isUntouched(text: string, date: string): boolean {
  const plain = text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  return plain === noteFor(plain.slice(plain.indexOf("\n---\n\n") + "\n---\n\n".length), date);
}

/**
 * Keeps one report a day, and brings it up to date. Once someone has changed it, it is theirs,
 * and news goes into a second note beside it.
 */
export async function saveReport(
  body: string,
  place: { folder: string; date: string },
  vault: Vault,
): Promise<SavedReport> {
  const note = noteFor(body, place.date);
  const paths = (await vault.list()).map(({ path }) => path);
  const { next, last } = pathsOfDay(paths, place);
  if (last) {
    let outcome: SavedReport["outcome"] | undefined;
    await vault.update(last, (text) => {
      const isCurrent = text.includes(`v1-${hashOf(body)}`);
      outcome = isCurrent ? "unchanged" : isUntouched(text, place.date) ? "updated" : undefined;
      return outcome === "updated" ? note : text;
    });
    if (outcome) return { path: last, outcome };
  }
  await vault.create(next, note);
  return { path: next, outcome: "created" };
}

function pathsOfDay(
  paths: readonly string[],
  { folder, date }: { folder: string; date: string },
): { next: string; last?: string } {
  const stem = [folder, "_Sweeps", `Sweep ${date}`].filter(Boolean).join("/");
  const folded = foldPath(stem);
  const [last] = paths
    .filter((path) => path.includes(date))
    .flatMap((path) => {
      const [, start, number = "1"] = /^(.*?)(?: (\d{1,6}))?\.md$/.exec(foldPath(path)) ?? [];
      return start === folded ? [{ path, number: Number(number) }] : [];
    })
    .sort((a, b) => b.number - a.number);
  return { next: last ? `${stem} ${last.number + 1}.md` : `${stem}.md`, last: last?.path };
}
