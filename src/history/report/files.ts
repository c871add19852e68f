import { codeSpan, oneLine, plainText, webLink } from "../../markdown/escape";
import { replaceVaultLinks, wikilink } from "../../markdown/links";
import type { Narrative } from "../../notes/narrative";
import { annalsIdOf, shortIdOf } from "../../tasks/identity";
import { documentOf, element, html } from "../export/html";
import { asShown, markdownToHtml, type VaultLinker } from "../export/markdown";
import { looseBlocks, reportBlocks, type Block, type LooseCommit, type TaskNamer } from "./blocks";
import { tallyOf, type Contents } from "./contents";

/** A report as it leaves the vault. */
export interface Published {
  contents: Contents;
  /** Without private links. */
  summary?: Narrative;
  commits?: LooseCommit[];
}

/** Plain Markdown for release notes. A line leads on by its task's id, and to the tracker where that has an address. */
export function reportAsMarkdown(report: Published): string {
  const name: TaskNamer = ({ id, facts }, label) => {
    const address = [facts.pullRequest, facts.externalRef].find((one) => one?.startsWith("http"));
    return `${webLink(label, address ?? "")} (${codeSpan(shortIdOf(id))})`;
  };
  const blocks = blocksOf(report, name).map((block) =>
    typeof block === "string"
      ? block
      : `<details>\n<summary>${block.title}</summary>\n\n${block.lines.join("\n")}\n\n</details>`,
  );
  return `${[`# ${plainText(report.contents.name)}`, ...blocks].join("\n\n")}\n`;
}

/** One file that loads nothing. Each task's link opens its note, for those who have the vault. */
export function reportAsHtml(report: Published, zone: string): string {
  const addresses = new Map<string, string>();
  const name: TaskNamer = ({ source, id }, label) => {
    const key = `t${addresses.size}`;
    addresses.set(
      key,
      `obsidian://task-annals?task=${encodeURIComponent(oneLine(annalsIdOf(source, id)))}`,
    );
    return wikilink(key, label);
  };
  const link: VaultLinker = (target, label) =>
    addresses.has(target) ? html`<a href="${addresses.get(target)}">${label}</a>` : label;
  const body = blocksOf(report, name).map((block) => {
    if (typeof block !== "string")
      return element("details", [
        element("summary", block.title),
        markdownToHtml(block.lines.join("\n"), link),
      ]);
    return /^## .*$/.test(block) ? element("h2", block.slice(3)) : markdownToHtml(block, link);
  });
  const title = report.contents.name;
  return documentOf(title, [element("h1", title), body], zone);
}

function blocksOf({ contents, summary, commits }: Published, name: TaskNamer): Block[] {
  const { state = "pending", text = "", by, draft } = summary ?? {};
  const remark = {
    pending: "",
    draft: `_A model (${plainText(draft?.model ?? "")}) wrote this summary, and nobody has checked it._`,
    stale: "_This summary may be out of date._",
    written: by ? `_Summary by ${plainText(by)}._` : "",
  }[state];
  const words =
    state === "pending"
      ? ""
      : replaceVaultLinks(
          asShown(text).replace(/!\[\[[^[\]]*\]\]/g, ""),
          (_target, label) => label,
        );
  return [
    words.trim(),
    remark,
    plainText(tallyOf(contents)),
    ...reportBlocks(contents, name),
    ...(commits ? looseBlocks(commits) : []),
  ].filter(Boolean);
}
