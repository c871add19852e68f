import { joiner, withoutControls } from "../../markdown/escape";

/** Markup of ours. Any plain string that joins it is escaped first. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | readonly Content[];

export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.reduce((all, part, place) => all + markupOf(values[place - 1]) + part));
}

export function element(tag: string, content: Content): Html {
  return new Html(`<${tag}>${markupOf(content)}</${tag}>`);
}

export function joined(items: readonly Content[], separator: string): Content[] {
  return items.filter(Boolean).map((item, place) => [place > 0 && separator, item]);
}

/** Only a web address becomes a link. */
export function webAnchor(address: string, label: Content): Content {
  return /^https?:\/\/\S+$/i.test(address)
    ? html`<a href="${address}" rel="noreferrer">${label}</a>`
    : label;
}

function markupOf(content: Content): string {
  if (content === false || content === undefined) return "";
  if (content instanceof Html) return content.markup;
  if (typeof content === "object") return content.map(markupOf).join("");
  return withoutControls(String(content))
    .replaceAll(joiner, "")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
