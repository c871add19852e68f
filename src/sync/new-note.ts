import { newNote } from "../notes/merge";
import type { RenderedTask } from "../notes/render";
import { shapeIn } from "../notes/shape/shape";
import { filledTemplate, readTemplate, type Template } from "../notes/shape/template";
import type { Vault } from "../vault/ports";
import { messageOf } from "../wording/phrases";
import type { Settings } from "./settings";

export function templateFileOf(typed: string): string {
  return typed.replace(/^\/+/, "").replace(/(?:\.md)?$/i, ".md");
}

async function loadTemplate(given: string, vault: Vault): Promise<Template> {
  const path = templateFileOf(given);
  try {
    return readTemplate(await vault.read(path));
  } catch (error) {
    throw new Error(
      `The template "${path}" cannot be used. ${messageOf(error)} Mend it, or choose another under "Shape of notes".`,
      { cause: error },
    );
  }
}

/** Writes new notes as the settings want them. It reads the template once, if a note is needed. */
export function newNoteMaker(
  settings: Pick<Settings, "shape" | "timeZone">,
  vault: Vault,
): (task: RenderedTask) => Promise<string> {
  const [shape, path] = [shapeIn(settings), settings.shape?.template];
  let template: Promise<Template> | undefined;
  return async (task) => {
    if (!path) return newNote(task, shape);
    const own = await (template ??= loadTemplate(path, vault));
    return newNote(task, shape, filledTemplate(own, task.source, task.facts, settings.timeZone));
  };
}
