import { describe, expect, it } from "vitest";
import { recordedApi, recording } from "../../support/roboco";
import { hasShared } from "../../support/shared";

async function replay(name: string) {
  const index = recording("index.json");
  const entry = index.find(({ file }: any) => file === `replies/${name}.json`);
  const api = recordedApi();
  const valid = index.find(({ file }: any) => file === "replies/token-valid.json");
  api.auth = { mode: entry.mode, token: valid.headers["X-Agent-Token"] };
  const url = `http://127.0.0.1:28000${entry.path}?${new URLSearchParams(entry.query)}`;
  const reply = await api.http({ url, headers: entry.headers, timeoutMs: 1000 });
  const real = recording(entry.file);
  expect(reply.status).toBe(real.status);
  expect(Object.keys(reply.headers).join()).not.toContain("access-control");
  return {
    ours: reply.text && JSON.parse(reply.text),
    real: real.body,
    headers: [reply.headers, real.headers],
  };
}

/** The server makes up the ids of a plan's steps on every read. */
const steady = (body: unknown) =>
  JSON.parse(JSON.stringify(body), (key, value) => (key === "sub_tasks" ? value.length : value));

const names = (text: string) => text.split(/\s+/);

describe.skipIf(!hasShared)("the sample API, holding the recorded data", () => {
  it.each(
    names(`tasks-limit-5 tasks-completed-limit-5 tasks-team-limit-5 tasks-offset-ignored summary
      summary-completed summary-q-word summary-q-id summary-q-hex-2 summary-q-wildcard
      summary-q-all-completed task-root task-leaf task-needs-revision subtasks descendants
      descendants-unknown-task subtasks-unknown-task findings findings-none stats projects
      error-404-route token-valid cloud-valid cors-get-obsidian`),
  )("gives the recorded reply to %s", async (name) => {
    const { ours, real } = await replay(name);
    expect(steady(ours)).toEqual(steady(real));
  });

  it.each(["paged-first", "paged-last"])("gives the recorded rows of %s", async (name) => {
    const { ours, real } = await replay(name);
    expect(real).toMatchObject(ours);
    const parents = (page: any) => page.tasks.map((task: any) => task.metadata.parent_task_id);
    expect(parents(ours)).toEqual(parents(real));
  });

  it("begins its feed with the recorded week", async () => {
    const { ours, real } = await replay("activity-recent");
    expect({ ...ours, activity: ours.activity.slice(0, real.activity.length) }).toEqual(real);
  });

  it("has the recorded agent card's name and slug", async () => {
    const { ours, real } = await replay("token-agent-cards");
    expect(real[0]).toMatchObject(ours.find(({ id }: any) => id === real[0].id));
  });

  it.each(
    names(`error-no-headers error-no-role error-unknown-agent error-unknown-agent-uuid error-bad-token
      error-404 error-404-findings token-missing token-unsigned-team token-activity-as-auditor
      cloud-activity-as-auditor`),
  )("refuses %s for the recorded reason", async (name) => {
    const { ours, real } = await replay(name);
    expect(ours.error.code).toBe(real.error.code);
    expect(real.error.message).toContain(ours.error.message);
  });

  it("demands a token in cloud mode", async () => {
    const { ours, real } = await replay("cloud-missing");
    expect(ours.error.code).toBe(real.error.code);
  });

  it.each(names("error-422-limit error-422-summary-limit error-422-short-id error-422-status"))(
    "names the wrong value in %s",
    async (name) => {
      const { ours, real } = await replay(name);
      const { type, loc, input } = real.detail[0];
      expect(ours.detail).toMatchObject([{ type, loc, input }]);
    },
  );

  it("redirects a trailing slash", async () => {
    const { headers } = await replay("redirect-trailing-slash");
    expect(headers[0].location).toBe(headers[1].location);
  });
});
