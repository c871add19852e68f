import { compareText } from "../../values/order";
import { unless } from "../http/failures";
import { SourceError } from "../source";
import { mostPages, pageSize, type PageAsking, type Pages } from "./pages";
import { eventSchema, type Issue, type IssueEvent } from "./wire";

/** Issues that the list does not reach take a request each, which one read must not go on with. */
const mostAskedAlone = 200;

/** When a repository's issues were closed and reopened. An event never changes, so each is kept. */
export class Events {
  private readonly byIssue = new Map<number, Map<number, IssueEvent>>();
  private newestId = 0;
  /** The list ended here, before the repository's first event. */
  private horizon = "";
  private readonly askedAlone = new Set<number>();
  private leftToAsk = 0;

  constructor(
    private readonly url: string,
    private readonly pages: Pages,
  ) {}

  /** The list has the newest first and takes no `since`, so it is read down to what is known. */
  async refresh(entries: number, asking: PageAsking): Promise<void> {
    // Half a list is of no use. This guesses five events for each issue and pull request.
    if (!this.newestId) this.pages.quota.spare(Math.min(mostPages, (5 * entries) / pageSize));
    const isKnown = (event?: IssueEvent): boolean => !!event && event.id <= this.newestId;
    const listed = await this.pages.all(
      `${this.url}/issues/events`,
      eventSchema,
      asking,
      (events, read) => read >= mostPages || isKnown(events.at(-1)),
    );
    for (const event of listed) if (event.issue) this.keep(event.issue.number, event);
    if (listed.length >= mostPages * pageSize) {
      this.horizon = listed.at(-1)?.created_at ?? "";
      this.askedAlone.clear();
    }
    this.newestId = listed[0]?.id ?? 0;
    this.leftToAsk = mostAskedAlone;
  }

  /** Oldest first. */
  async of({ number, created_at = "" }: Issue, asking: PageAsking): Promise<IssueEvent[]> {
    if (this.horizon && created_at <= this.horizon && !this.askedAlone.has(number)) {
      if (this.leftToAsk-- <= 0)
        throw new SourceError(
          `They are older than GitHub's list of events, and a listener reads ${mostAskedAlone} more in each pass.`,
        );
      const url = `${this.url}/issues/${number}/events`;
      const listed = await this.pages.all(url, eventSchema, asking).catch(unless(404, 410));
      for (const event of listed ?? []) this.keep(number, event);
      this.askedAlone.add(number);
    }
    return [...(this.byIssue.get(number)?.values() ?? [])].sort(
      (a, b) => compareText(a.created_at, b.created_at) || a.id - b.id,
    );
  }

  private keep(number: number, event: IssueEvent): void {
    if (event.event !== "closed" && event.event !== "reopened") return;
    const known = this.byIssue.get(number) ?? new Map<number, IssueEvent>();
    this.byIssue.set(number, known.set(event.id, event));
  }
}
