import type { CliFlags, Plugin } from "obsidian";
import type { Context } from "../context";
import { hasNode } from "../ports/desktop";

const takes = (value: string, description: string): CliFlags[string] => ({ value, description });
const format = takes("text|json", "The form of the answer");
const project = takes("<name>", "Only this project");
const period = takes("<period>", "Work completed in 2026, 2026-03, 2026-W10 or 2026-03-01");

export const verbs = {
  sync: {
    description: "Bring finished work from the sources into notes",
    flags: {
      source: takes("<name>", "Only this source"),
      "dry-run": { description: "Say what would change, and write nothing" },
      format,
    },
  },
  pending: {
    description: "List the finished work that waits for a narrative",
    flags: { all: { description: "Also small lone tasks" }, project, period, format },
  },
  narrate: {
    description: "Write the narrative of a finished top-level task",
    flags: {
      task: { ...takes("<id>", "The task's id, or the path of its note"), required: true },
      text: takes("<text>", "The narrative. Use \\n for a new line"),
      draft: { description: "Have this device's model draft it" },
      accept: { description: "Accept the model's draft" },
      "still-accurate": { description: "Keep a stale narrative, and mark it as current" },
      "not-needed": { description: "Take the task off the queue" },
      by: takes("<name>", "Who wrote or accepted it (default: your name in the settings)"),
      format,
    },
  },
  report: {
    description: "Write one page on what shipped",
    flags: {
      period,
      range: takes("<from..to>", "Work released after one tag and up to another"),
      milestone: takes("<name>", "The finished work of a milestone"),
      project,
      format: takes("text|json|md", "With md, print the page and start no note"),
    },
  },
} satisfies Record<string, { description: string; flags: CliFlags }>;

export type Verb = keyof typeof verbs;

/** At load, since a command may be what starts the app. Its answer waits for the features. */
export function registerCommandLine(plugin: Plugin, started: Promise<Context>): void {
  if (!hasNode()) return;
  for (const verb of Object.keys(verbs) as Verb[]) {
    const { description, flags } = verbs[verb];
    plugin.registerCliHandler(`${plugin.manifest.id}:${verb}`, description, flags, async (data) => {
      const context = await started;
      return (await import("./handle")).handle(context, verb, flags, data);
    });
  }
}
