import { joiner, withoutControls } from "../../markdown/escape";
import { stylesheet } from "./stylesheet";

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

const policy = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** A whole page that needs nothing else. */
export function documentOf(title: string, body: Content, zone: string): string {
  const head = [
    html`<meta charset="utf-8" />`,
    html`<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
    html`<meta name="viewport" content="width=device-width, initial-scale=1" />`,
    element("title", title),
    element("style", new Html(stylesheet)),
  ];
  const footer = element(
    "footer",
    `Exported by Task Annals. Times are in ${zone} unless they name another zone.`,
  );
  const page = [element("head", head), element("body", [element("main", body), footer])];
  return `<!doctype html>\n${
    html`<html lang="en">
      ${page}
    </html>`.markup
  }\n`;
}
