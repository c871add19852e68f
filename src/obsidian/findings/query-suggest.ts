import {
  EditorSuggest,
  type App,
  type Editor,
  type EditorPosition,
  type EditorSuggestContext,
  type EditorSuggestTriggerInfo,
} from "obsidian";
import { completionsFor, typedIn, type Completion } from "../../history/query/completions";
import { findingRows } from "../../history/query/rows";
import type { VaultModel } from "../../vault/model";
import { queryLanguage } from "../startup/names";
import type { Surroundings } from "./live-note";

/** Every key press in every note looks this far for a fence. */
const mostLines = 40;
const longestLine = 500;
const withoutQuoteMarks = (line: string): string => line.replace(/^[\s>]*/, "");

/** Completes the names and the values in an `annals` block. */
export class QuerySuggest extends EditorSuggest<Completion> {
  constructor(
    app: App,
    private readonly readModel: () => Promise<VaultModel>,
    private readonly findings: Surroundings["findings"],
  ) {
    super(app);
  }

  onTrigger(cursor: EditorPosition, editor: Editor): EditorSuggestTriggerInfo | null {
    const line = editor.getLine(cursor.line);
    if (line.length > longestLine || line.slice(cursor.ch).trim()) return null;
    const block = blockAround(editor, cursor.line);
    const query = withoutQuoteMarks(line.slice(0, cursor.ch));
    // On a blank line Enter and the arrows must stay the editor's, unless the block is still empty.
    if (block === undefined || query.startsWith("#") || (!query && block.trim())) return null;
    const start = { line: cursor.line, ch: cursor.ch - typedIn(query).typed.length };
    return { start, end: cursor, query };
  }

  async getSuggestions({ editor, start, query }: EditorSuggestContext): Promise<Completion[]> {
    const block = blockAround(editor, start.line) ?? "";
    // When the notes cannot be read, the block itself says why.
    const tasks = (await this.readModel().catch(() => undefined))?.tasks ?? [];
    return completionsFor(block, query, {
      tasks: () => tasks,
      findings: () => this.findings.current?.rows ?? findingRows(tasks, new Map()),
    });
  }

  renderSuggestion({ label }: Completion, el: HTMLElement): void {
    el.setText(label);
  }

  selectSuggestion({ insert }: Completion): void {
    if (!this.context) return;
    const { editor, start, end } = this.context;
    this.close();
    editor.transaction({
      changes: [{ from: start, to: end, text: insert }],
      selection: { from: { line: start.line, ch: start.ch + insert.length } },
    });
  }
}

/** The text of the `annals` block that holds a line, even before its closing fence is typed. */
function blockAround(editor: Editor, line: number): string | undefined {
  const textAt = (at: number): string => withoutQuoteMarks(editor.getLine(at));
  const isFence = (at: number): boolean => /^(?:```|~~~)/.test(textAt(at));
  let top = line;
  while (top > 0 && line - top < mostLines && !isFence(top)) top--;
  const language = isFence(top) && textAt(top).replace(/^[`~]+/, "");
  if (top === line || !language || language.trim() !== queryLanguage) return undefined;
  const lines: string[] = [];
  const last = Math.min(editor.lastLine(), line + mostLines);
  for (let at = top + 1; at <= last && !isFence(at); at++) lines.push(textAt(at));
  return lines.join("\n");
}
