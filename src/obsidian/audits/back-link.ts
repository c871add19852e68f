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
import { originsIn } from "../../audits/tasks/origin";
import { unescaped } from "../../markdown/escape";
import { originMark } from "../../tasks/identity";
import { showPreview, type NotePlace } from "../previews";
import { actAsLink } from "./controls";

export interface Origins {
  /** The place of the question that led to the task whose note is at `path`. */
  find: (path: string) => Promise<NotePlace>;
  open: (path: string, event: UIEvent) => void;
}

/** The question is looked for on request, so that opening a task's note reads no other note. */
function backLink(origins: Origins, path: () => string): HTMLElement {
  const el = createSpan({ cls: "annals-audit-back", text: "Open the question" });
  const title = "Open the audit's question that led to this task";
  actAsLink(el, title, (event) => origins.open(path(), event));
  el.addEventListener("mouseover", (event) => {
    origins.find(path()).then(
      (place) => el.matches(":hover") && showPreview(event, el, place),
      // A click says why there is none.
      () => undefined,
    );
  });
  return el;
}

/** In Reading view, a link behind the line in which a task names its question. */
export function backLinkInSections(origins: Origins): MarkdownPostProcessor {
  return (el, { sourcePath, frontmatter }) => {
    if (!("annals_id" in Object(frontmatter)) || !el.textContent.includes(originMark)) return;
    const line = el.findAll("p, li").find(({ textContent }) => originsIn(textContent).length > 0);
    line?.append(backLink(origins, () => sourcePath));
  };
}

class BackLink extends WidgetType {
  constructor(private readonly origins: Origins) {
    super();
  }

  toDOM({ state }: EditorView): HTMLElement {
    const path = (): string => state.field(editorInfoField, false)?.file?.path ?? "";
    return backLink(this.origins, path);
  }
}

/** The same in the editor. It looks only at the lines in sight. */
export function backLinkInEditor(
  origins: Origins,
  isTaskNote: (path: string) => boolean,
): Extension {
  const widget = Decoration.widget({ widget: new BackLink(origins), side: 1 });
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
