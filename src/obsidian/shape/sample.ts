import type { ShapeSample } from "../../app/shape-advice";
import { unescaped } from "../../markdown/escape";
import { fileNameOf } from "../../markdown/file-name";
import { linesOf } from "../../markdown/lines";
import { replaceVaultLinks, vaultLinkTargets } from "../../markdown/links";
import { itemsOf } from "../../markdown/list-property";
import { readProperties } from "../../markdown/properties";
import { scanLines } from "../../markdown/scan";
import { hasWords } from "../../markdown/words";

const linesOfSection = 1;

/** A note in outline: its path, its properties, and how each section begins. A text is a problem. */
export function drawSample(el: HTMLElement, sample: ShapeSample | string | undefined): void {
  el.empty();
  if (typeof sample !== "object") {
    el.createDiv({
      cls: "annals-muted",
      text: sample ?? "After the first sync, one of your own tasks shows here.",
    });
    return;
  }
  const { path, text } = sample;
  el.createDiv({ cls: "annals-muted", text: path.slice(0, path.lastIndexOf("/") + 1) });
  el.createDiv({ cls: "annals-shape-name", text: fileNameOf(path) });

  const properties = readProperties(text);
  const list = el.createEl("dl");
  for (const [name, { value }] of properties.kind === "read" ? properties.entries : []) {
    list.createEl("dt", { text: name });
    const shown = list.createEl("dd");
    for (const item of itemsOf(value) ?? [JSON.stringify(value)]) {
      const words = String(item);
      const [target] = vaultLinkTargets(words);
      const cls = target ? "annals-shape-link" : Array.isArray(value) ? "annals-shape-item" : "";
      shown.createSpan({ cls, text: name === "tags" ? `#${words}` : (target ?? words) });
    }
  }

  let room = linesOfSection;
  for (const { text: line, kind, level, title } of scanLines(linesOf(text, properties.bodyFrom))) {
    if (level === 1 || level === 2) {
      el.createDiv({ cls: "annals-shape-heading", text: unescaped(title) });
      room = linesOfSection;
    } else if (kind === "prose" && hasWords(line) && !line.includes("[!") && room-- > 0) {
      const words = replaceVaultLinks(line, (_target, label) => label).replace(
        /^[\s>#]+|[*`]|\b_|_\b/g,
        "",
      );
      el.createDiv({ cls: "annals-shape-line", text: unescaped(words) });
    }
  }
}
