import type { Extension } from "@codemirror/state";
import {
  Decoration,
  MatchDecorator,
  ViewPlugin,
  WidgetType,
  type DecorationSet,
  type EditorView,
  type ViewUpdate,
} from "@codemirror/view";
import { editorInfoField, type MarkdownPostProcessor } from "obsidian";
import { originMark, originsIn } from "../../audits/tasks/origin";
import { unescaped } from "../../markdown/escape";
import { actAsLink } from "./controls";

type Open = (path: string, event: UIEvent) => void;

/** The question is looked for on a click, so that opening a task's note reads no other note. */
function backLink(open: (event: UIEvent) => void): HTMLElement {
  const el = createSpan({ cls: "annals-audit-back", text: "Open the question" });
  actAsLink(el, "Open the audit's question that led to this task", open);
  return el;
}

/** In Reading view, a link behind the line in which a task names its question. */
export function backLinkInSections(open: Open): MarkdownPostProcessor {
  return (el, { sourcePath, frontmatter }) => {
    if (!("annals_id" in Object(frontmatter)) || !el.textContent.includes(originMark)) return;
    const line = el.findAll("p, li").find(({ textContent }) => originsIn(textContent).length > 0);
    line?.append(backLink((event) => open(sourcePath, event)));
  };
}

class BackLink extends WidgetType {
  constructor(private readonly open: Open) {
    super();
  }

  toDOM({ state }: EditorView): HTMLElement {
    const path = (): string => state.field(editorInfoField, false)?.file?.path ?? "";
    return backLink((event) => this.open(path(), event));
  }
}

/** The same in the editor. It looks only at the lines in sight. */
export function backLinkInEditor(open: Open, isTaskNote: (path: string) => boolean): Extension {
  const widget = Decoration.widget({ widget: new BackLink(open), side: 1 });
  const matcher = new MatchDecorator({
    regexp: /^From (?:question|work package) .*/g,
    decorate(add, _from, to, [line], { state }) {
      const path = state.field(editorInfoField, false)?.file?.path ?? "";
      if (originsIn(unescaped(line)).length > 0 && isTaskNote(path)) add(to, to, widget);
    },
  });
  return ViewPlugin.define(
    (view) => ({
      links: matcher.createDeco(view),
      update(this: { links: DecorationSet }, update: ViewUpdate) {
        this.links = matcher.updateDeco(update, this.links);
      },
    }),
    { decorations: ({ links }) => links },
  );
}
