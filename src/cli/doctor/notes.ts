import { examineVault, type Fault } from "../../history/health";
import { nodeClock } from "../../node/clock";
import { NodeVault } from "../../node/vault";
import { count } from "../../wording/phrases";
import type { Check } from "./check";

const advice: Record<Fault["kind"], { state: string; remedy: string }> = {
  damaged: {
    state: "with damaged markers or properties",
    remedy: 'Run "annals repair", which keeps all your words.',
  },
  duplicate: {
    state: "with the id of another, so that neither is updated",
    remedy: "Move your words into one of the two, and delete the other.",
  },
  conflicted: {
    state: "with a merge conflict",
    remedy:
      'In a generated part, "annals sync" settles it, or "annals pages" on a page. In your own text, choose the words and delete the marks.',
  },
  "newer-format": {
    state: "that a newer Task Annals wrote",
    remedy: "Update the command and the plugin.",
  },
  unreadable: {
    state: "that cannot be read",
    remedy: "If one is a task note, a sync cannot update it.",
  },
};

export async function checkNotes(root: string): Promise<Check[]> {
  const { notes, pages, faults } = await examineVault({
    vault: new NodeVault(root),
    clock: nodeClock,
  });
  const checks = Object.entries(advice).flatMap(([name, { state, remedy }]): Check[] => {
    const files = faults.flatMap(({ kind, ...file }) => (kind === name ? [file] : []));
    // It may be any file of the vault, and none of ours.
    const status = name === "unreadable" ? "warning" : "problem";
    const message = `${count(files.length, "file")} ${state}.`;
    return files.length > 0 ? [{ topic: "notes", name, status, message, remedy, files }] : [];
  });
  const message = `${count(notes, "task note")} and ${count(pages, "page")}, all sound`;
  return checks.length > 0
    ? checks
    : [{ topic: "notes", status: "ok", message: notes + pages > 0 ? message : "none yet" }];
}
