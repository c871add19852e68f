import { SearchComponent } from "obsidian";
import { type AskOptions } from "../../app/search";
import type { Answer } from "../../history/search/ask";
import type { SearchHit } from "../../history/search/hit";
import type { Found, Search } from "../../history/search/search";
import { count } from "../../wording/phrases";
import { drawMuted } from "../elements";
import type { Rendering } from "../narrative/rendering";
import { drawPaged } from "../narrative/rows";
import { StatusLine } from "../status-line";
import { drawCheckbox, Panel } from "./panel";

export interface SearchActions {
  rendering: Rendering;
  search: Search;
  mayAsk: () => boolean;
  ask: (question: string, options: AskOptions) => Promise<Answer | undefined>;
  /** The sources that have a search of their own. */
  knowledge: () => { name: string; search: (query: string) => Promise<SearchHit[]> }[];
}

const mostHits = 100;
const progressStep = 100;
const kindLabels = {
  task: "Task",
  audit: "Audit",
  review: "Review",
  reflection: "Private reflection",
  knowledge: "From the source",
};
const caveats = {
  all: "",
  similar: " Nothing matches exactly: these have similar words.",
  some: " No note has all of the words: these have some.",
};

/** Typing searches the vault alone. Only a button sends the words anywhere. */
export class SearchPanel extends Panel {
  private readonly field: SearchComponent;
  private readonly buttonsEl: HTMLElement;
  private readonly withReflections: HTMLInputElement;
  private readonly status: StatusLine;
  private readonly answerEl: HTMLElement;
  private readonly knowledgeEl: HTMLElement;
  private readonly hitsEl: HTMLElement;
  private readonly closed = new AbortController();
  /** Fires when the words change, as what was asked for them is then of no use. */
  private asking = new AbortController();
  private fromSources: SearchHit[] = [];
  private listed: string | undefined;
  private askEl: HTMLElement | undefined;

  constructor(
    el: HTMLElement,
    private readonly actions: SearchActions,
  ) {
    super();
    const bar = el.createDiv("annals-desk-bar");
    this.field = new SearchComponent(bar.createDiv("annals-desk-grow annals-search-field"));
    this.field.setPlaceholder("Words, an ID or a question").onChange(() => this.startOver());
    this.field.inputEl.setAttr("aria-label", "Search");
    this.buttonsEl = bar.createDiv("annals-desk-bar");
    this.withReflections = drawCheckbox(el, "Let Ask send private reflections to the model");
    this.status = new StatusLine(el);
    this.answerEl = el.createDiv("annals-search-part annals-search-answer");
    this.knowledgeEl = el.createDiv("annals-search-part");
    this.hitsEl = el.createDiv("annals-search-part");
    this.register(() => {
      this.closed.abort();
      this.asking.abort();
    });
  }

  /** The first reading of a large vault takes a while, and must not hold up the other tabs. */
  refresh(): void {
    this.drawButtons();
    void this.status.report(async () => {
      await this.actions.search.refresh({
        signal: this.closed.signal,
        onProgress: (done, total) => this.showProgress(done, total),
      });
      this.find();
    });
  }

  override focus(): void {
    this.field.inputEl.focus();
  }

  override submit(): void {
    this.askEl?.click();
  }

  private get query(): string {
    return this.field.getValue().trim();
  }

  private showProgress(done: number, total: number): void {
    if (total < progressStep) return;
    if (done === total) this.status.say("");
    else if (done % progressStep === 0) this.status.say(`Reading ${done} of ${total} notes…`);
  }

  private drawButtons(): void {
    const [mayAsk, sources] = [this.actions.mayAsk(), this.actions.knowledge()];
    if (!this.isNew([mayAsk, sources])) return;
    const add = (label: string, work: (signal: AbortSignal) => Promise<string>): HTMLElement =>
      this.status.button(this.buttonsEl, label, async () => {
        const { signal } = this.asking;
        if (!this.query) return "Type a few words or a question first.";
        const outcome = await work(signal).catch((error: unknown) => {
          if (!signal.aborted) throw error;
        });
        return signal.aborted ? undefined : outcome;
      }).buttonEl;
    this.buttonsEl.empty();
    this.askEl = mayAsk ? add("Ask", (signal) => this.ask(signal)) : undefined;
    this.withReflections.parentElement?.toggle(mayAsk);
    for (const source of sources)
      add(`Search ${source.name}`, (signal) => this.searchIn(source, signal));
  }

  private startOver(): void {
    this.asking.abort();
    this.asking = new AbortController();
    this.fromSources = [];
    this.answerEl.empty();
    this.knowledgeEl.empty();
    this.status.say("");
    void this.status.report(() => this.find());
  }

  private find(): void {
    const { search } = this.actions;
    const found = search.find(this.query, { limit: mostHits, reflections: true });
    const skipped = search.unreadable.size;
    const summary =
      (this.query
        ? describe(found)
        : "Finds tasks, narratives, findings, audits, reviews and reflections.") +
      (skipped > 0 ? ` ${count(skipped, "note")} could not be read.` : "");
    const listed = JSON.stringify([summary, found.hits]);
    if (listed === this.listed) return;
    this.listed = listed;
    this.drawHits(this.hitsEl, summary, found.hits);
  }

  private async ask(signal: AbortSignal): Promise<string> {
    const { answerEl, actions } = this;
    this.status.say("The model is answering…");
    const reflections = this.withReflections.checked;
    const answer = await actions.ask(this.query, { signal, reflections, more: this.fromSources });
    if (!answer || signal.aborted)
      return "Nothing matches the question, so the model was not asked.";
    answerEl.empty();
    actions.rendering.markdown(answerEl, answer.markdown, this);
    for (const [place, { title, path, line }] of answer.sources.entries()) {
      if (!answer.cited.includes(place + 1)) continue;
      actions.rendering.link(
        answerEl.createDiv({ cls: "annals-muted", text: `(${place + 1}) ` }),
        title,
        path,
        line,
      );
    }
    for (const text of answer.warnings) answerEl.createDiv({ cls: "annals-problem", text });
    const credit = `Answered by the model ${answer.model} from ${count(answer.sources.length, "result")}.`;
    answerEl.createEl("p", { cls: "annals-muted", text: credit });
    return "";
  }

  private async searchIn(
    { name, search }: ReturnType<SearchActions["knowledge"]>[number],
    signal: AbortSignal,
  ): Promise<string> {
    this.status.say(`Searching ${name}…`);
    const hits = await search(this.query);
    if (signal.aborted) return "";
    this.fromSources = hits;
    this.drawHits(this.knowledgeEl, `${count(hits.length, "result")} from ${name}.`, hits);
    return "";
  }

  private drawHits(parent: HTMLElement, summary: string, hits: readonly SearchHit[]): void {
    parent.empty();
    drawMuted(parent, summary);
    drawPaged(parent, hits, ({ kind, title, path, line, part, snippet }, row) => {
      this.actions.rendering.link(row.createDiv("annals-desk-title"), title, path, line);
      drawMuted(row, kindLabels[kind], part !== "text" && `in its ${part}`);
      const quote = row.createDiv("annals-search-snippet");
      let end = 0;
      for (const { from, to } of snippet.matches) {
        quote.appendText(snippet.text.slice(end, from));
        quote.createEl("mark", { text: snippet.text.slice(from, (end = to)) });
      }
      quote.appendText(snippet.text.slice(end));
    });
  }
}

function describe({ hits, total, matched }: Found): string {
  const best = total > hits.length ? `The best ${hits.length} of ` : "";
  return `${best}${count(total, "result")} in this vault.${caveats[matched]}`;
}
