import { codeSpan, plainText } from "../markdown/escape";
import { isLinkable, wikilink } from "../markdown/links";
import type { Forest } from "../tasks/forest";
import { shortIdOf } from "../tasks/identity";
import type { TaskFacts } from "../tasks/task";
import { clip, spoken } from "../wording/phrases";
import type { Generated } from "./markers";

/** All that rendering knows: one source's tasks, and where their notes are. */
export interface Scene {
  source: string;
  forest: Forest;
  /** Open subtasks that were removed from the tracker, and so belong to no tree. */
  withdrawn?: ReadonlySet<string>;
  /** All that the tracker no longer has. */
  vanished?: ReadonlySet<string>;
  /** Undefined for a task that has no note and gets none. */
  pathOf(id: string): string | undefined;
}

export function titleOf(facts: TaskFacts): string {
  return facts.title.trim() || `Untitled task ${shortIdOf(facts.id)}`;
}

/** Names other tasks within one piece of generated Markdown, and keeps track of its links. */
export class Mentions {
  private readonly links = new Map<string, string>();

  constructor(readonly scene: Scene) {}

  /** A link to the task's note where it has one that Obsidian can link to. */
  link(id: string): string | undefined {
    const facts = this.scene.forest.facts(id);
    const path = this.scene.pathOf(id);
    if (path === undefined || !isLinkable(path)) return undefined;
    this.links.set(path.replace(/\.md$/, ""), path);
    return wikilink(path, facts ? clip(titleOf(facts), 200) : shortIdOf(id));
  }

  /** A link to a part of a note that is not a task's. */
  note(path: string, part: string, label: string): string {
    const target = path.replace(/\.md$/, "") + (part && `#${part}`);
    this.links.set(target, path);
    return wikilink(target, label);
  }

  task(id: string): string {
    const facts = this.scene.forest.facts(id);
    if (!facts) return this.link(id) ?? codeSpan(id);
    return this.link(id) ?? `${plainText(clip(titleOf(facts), 200))} (${codeSpan(shortIdOf(id))})`;
  }

  withStatus(id: string): string {
    const facts = this.scene.forest.facts(id);
    if (facts) return `${this.task(id)} · ${plainText(spoken(facts.status))}`;
    return this.link(id) ?? `${codeSpan(id)} · missing from both the tracker and this vault`;
  }

  finish(markdown: string): Generated {
    return { markdown, links: this.links };
  }
}
