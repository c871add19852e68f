import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { git } from "../../node/git";
import type { SourceSettings } from "../../sync/settings";
import { instantAt, millisOf } from "../../tasks/time";

/** A small project whose tracker lies in its repository. The app does not show a dot folder. */
export const demoProject: SourceSettings = { name: "fares", kind: "beads", where: ".fares" };

interface Step {
  day: number;
  message: string;
  files?: Record<string, string>;
  closes?: [id: number, reason: string];
  tag?: string;
}

const titles = [
  "Cap a day's fares at the price of a day ticket",
  "Charge children half",
  "Round half fares down to the cent",
];
const fare = (...steps: string[]): string =>
  `export function fare(trip, day) {\n  let cents = trip.zones * 145;\n${steps.map((step) => `  ${step}\n`).join("")}  return cents;\n}\n`;
const cap = "cents = Math.min(cents, 600 - day.paid);";

const steps: Step[] = [
  { day: 2, message: "Charge by zone", files: { "src/price.js": fare() } },
  {
    day: 4,
    message:
      "Cap the fares of one day (fares-1)\n\nFive short trips cost more than a day ticket, so riders queued to buy one.",
    files: { "src/price.js": fare(cap) },
    closes: [1, "Nobody pays more than 6.00 in a day, whatever they ride."],
    tag: "v1.0.0",
  },
  {
    day: 9,
    message: "Move the fare rules out of price.js",
    files: { "src/price.js": "", "src/fare.js": fare(cap) },
  },
  {
    day: 11,
    message: "Charge children half the fare",
    files: { "src/fare.js": fare("if (trip.isChild) cents /= 2;", cap) },
    closes: [2, "A child's card now pays half."],
  },
  {
    day: 12,
    message:
      "fares-3: round half fares down\n\nThe gates refused 72.5 cents, and kept children out.",
    files: { "src/fare.js": fare("if (trip.isChild) cents = Math.floor(cents / 2);", cap) },
    closes: [3, "The gates take whole cents only, so half fares round down."],
    tag: "v1.1.0",
  },
];

/** Makes it once. Rejects when git is missing. */
export async function makeDemoRepository(vault: string): Promise<void> {
  const folder = join(vault, demoProject.where);
  if (existsSync(folder)) return;
  const unfinished = `${folder}-new`;
  await rm(unfinished, { recursive: true, force: true });
  await git(vault, ["init", "--quiet", "--template=", unfinished]);
  await git(unfinished, ["symbolic-ref", "HEAD", "refs/heads/main"]);
  await git(unfinished, ["fast-import", "--quiet"], steps.map(commitFor).join(""));
  await git(unfinished, ["reset", "--hard", "--quiet"]);
  await rename(unfinished, folder);
}

/** In the language of `git fast-import`. */
function commitFor({ day, message, files, tag }: Step): string {
  const timeOf = (onDay: number): string => instantAt(Date.UTC(2026, 2, onDay, 15)) ?? "";
  const issues = titles.map((title, at) => {
    const closing = steps.find((step) => step.closes?.[0] === at + 1 && step.day <= day);
    const end = closing && {
      status: "closed",
      closed_at: timeOf(closing.day),
      close_reason: closing.closes?.[1],
    };
    const issue = { id: `fares-${at + 1}`, title, status: "open", created_at: timeOf(1), ...end };
    return `${JSON.stringify(issue)}\n`;
  });
  const data = (text: string): string => `data ${text.length}\n${text}\n`;
  return [
    `commit refs/heads/main\ncommitter Sample developer <> ${millisOf(timeOf(day)) / 1000} +0000\n`,
    data(message),
    ...Object.entries({ ...files, ".beads/issues.jsonl": issues.join("") }).map(([path, text]) =>
      text ? `M 644 inline ${path}\n${data(text)}` : `D ${path}\n`,
    ),
    tag ? `reset refs/tags/${tag}\nfrom refs/heads/main\n\n` : "",
  ].join("");
}
