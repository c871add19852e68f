import type { Http, HttpReply } from "../src/sources/http/http";
import { SampleApi } from "../src/sources/sample/api";
import { groupBy } from "../src/values/groups";
import { largeHistory } from "../test/support/large-history";

/** The sample API over a large history, made quick enough that it is not what gets measured. */
export function largeTracker(size: number) {
  const data = largeHistory(size);
  const api = new SampleApi(data);
  const findings = groupBy(data.findings, ({ task_id }) => task_id);
  const replies = new Map<string, Promise<HttpReply>>();

  const answer: Http = (request) => {
    const task = api.tasks.get(/\/tasks\/([^/]+)\/findings/.exec(request.url)?.[1] ?? "");
    if (!task) return api.http(request);
    return new SampleApi({ ...data, tasks: [task], findings: findings.get(task.id) ?? [] }).http(
      request,
    );
  };
  const http: Http = (request) => {
    const path = request.url.replace(/^http:\/\/[^/]+/, "");
    if (!replies.has(path)) replies.set(path, answer(request));
    return replies.get(path)!;
  };
  return { http };
}
