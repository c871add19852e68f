import type { App } from "./app";
import { drawDiagram } from "./diagrams";
import { Component } from "./events";
import { setIcon } from "./icons";
import { getLinkpath } from "./metadata";
import { markdown, splitNote } from "./sections";

const { escapeHtml } = markdown.utils;

function inlineRule(name: string, pattern: RegExp, html: (match: string[]) => string) {
  markdown.inline.ruler.before("link", name, (state, silent) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match) return false;
    if (!silent) state.push("html_inline", "", 0).content = html(match);
    state.pos += match[0].length;
    return true;
  });
}

inlineRule("wikilink", /\[\[([^[\]|\n]+?)(?:\\?\|([^[\]\n]*))?\]\]/y, ([, target, label]) => {
  const href = escapeHtml(target);
  return `<a class="internal-link" data-href="${href}" href="${href}">${escapeHtml(label ?? target)}</a>`;
});
inlineRule("comment", /%%[^]*?%%/y, () => "");
inlineRule("tag", /(?<!\S)#[\p{L}\d_/-]*[\p{L}_][\p{L}\d_/-]*/uy, ([tag]) => {
  return `<a class="tag" href="${tag}">${tag}</a>`;
});

export class MarkdownRenderChild extends Component {
  constructor(public containerEl: HTMLElement) {
    super();
  }
}

/** One block as the app would draw it, before any post-processor. */
export function drawBlock(app: App, source: string, sourcePath: string) {
  const el = createDiv();
  el.innerHTML = markdown
    .render(source)
    .replace(/<!--[^]*?-->/g, "")
    .trim();
  el.findAll("blockquote").forEach(drawCallout);
  el.findAll("li").forEach(drawCheckbox);
  el.findAll("pre > code.language-mermaid").forEach(drawDiagram);
  for (const link of el.findAll("a.internal-link")) {
    const target = getLinkpath(link.dataset.href!);
    link.toggleClass("is-unresolved", !app.metadataCache.getFirstLinkpathDest(target, sourcePath));
  }
  for (const link of el.findAll('a[href^="http"]')) link.addClass("external-link");
  if (el.firstElementChild) el.addClass(`el-${el.firstElementChild.localName}`);
  return el;
}

function drawCheckbox(item: HTMLElement) {
  const text = (item.querySelector(":scope > p") ?? item).firstChild!;
  const [box, mark] = /^\[(.)\] /.exec(text?.nodeValue ?? "") ?? [];
  if (!box) return;
  text.nodeValue = text.nodeValue!.slice(box.length);
  text.before(Object.assign(createEl("input", { type: "checkbox" }), { checked: mark !== " " }));
  item.addClass("task-list-item");
}

function drawCallout(quote: HTMLElement) {
  const first = quote.firstElementChild!;
  const [head, type, fold, title] =
    /^\[!([\w-]+)\]([+-]?) ?(.*?)(?:<br>\n|$)/.exec(first?.innerHTML ?? "") ?? [];
  if (!head) return;
  first.innerHTML = first.innerHTML.slice(head.length);
  if (!first.innerHTML) first.remove();
  const callout = createDiv({ cls: "callout", attr: { "data-callout": type.toLowerCase() } });
  const bar = callout.createDiv("callout-title");
  setIcon(bar.createDiv("callout-icon"), type);
  bar.createDiv("callout-title-inner").innerHTML = title || type[0].toUpperCase() + type.slice(1);
  callout.createDiv("callout-content").append(...quote.childNodes);
  callout.toggleClass("is-collapsed", fold === "-");
  if (fold) bar.onclick = () => void callout.classList.toggle("is-collapsed");
  quote.replaceWith(callout);
}

export function postProcess(app: App, el: HTMLElement, owner: Component, context: object) {
  const addChild = (child: Component) => owner.addChild(child);
  const full: any = { docId: "doc", getSectionInfo: () => null, addChild, ...context };
  return Promise.all([...app.postProcessors].map((processor) => processor(el, full)));
}

export abstract class MarkdownRenderer extends MarkdownRenderChild {
  /** Runs the post-processors, which get no section info. Its links do nothing by themselves. */
  static async render(
    app: App,
    text: string,
    el: HTMLElement,
    sourcePath: string,
    owner: Component,
  ) {
    const { sections, lines, frontmatter } = splitNote(text);
    for (const { type, lineStart, lineEnd } of sections) {
      if (type === "yaml") continue;
      const block = drawBlock(app, lines.slice(lineStart, lineEnd + 1).join("\n"), sourcePath);
      el.append(block);
      await postProcess(app, block, owner, { sourcePath, frontmatter });
    }
  }
}

export function drawProperties(app: App, frontmatter: object, sourcePath: string) {
  const el = createDiv("metadata-container");
  el.createDiv({ cls: "metadata-properties-heading", text: "Properties" });
  for (const [name, value] of Object.entries(frontmatter)) {
    const row = el.createDiv("metadata-property");
    row.createDiv({ cls: "metadata-property-key", text: name });
    const cell = row.createDiv({ cls: "metadata-property-value", text: [value].flat().join(", ") });
    if (!/^\[\[.*\]\]$/.test(cell.textContent)) continue;
    cell.replaceChildren(drawBlock(app, cell.textContent, sourcePath).find("a") ?? String(value));
  }
  return el;
}
