import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Http } from "../../../src/sources/http/http";
import { robocoKind } from "../../../src/sources/roboco/kind";
import { isAllowed } from "../../../src/sources/roboco/requests";
import { SampleApi } from "../../../src/sources/sample/api";
import { sampleKind } from "../../../src/sources/sample/kind";
import { annals } from "../../support/command";
import { recording } from "../../support/roboco";
import { hasShared } from "../../support/shared";
import { jsonReply } from "../../support/source-ports";

const ports = { clock: { now: () => 0, sleep: async () => {} }, files: {} as any };
const someId = "11111111-1111-4111-8111-111111111111";

function open(api = new SampleApi(), http: Http = api.http, token?: string) {
  const source = robocoKind.open({ where: "http://sample.invalid", token }, { ...ports, http });
  const posts = () => api.requests.filter((line) => line.startsWith("POST"));
  return { api, source, verbs: source.auditor!, posts };
}

const openFinding = (api: SampleApi, severity: string) =>
  api.findings.find((finding) => finding.status === "open" && finding.severity === severity)!;

describe("the auditor's verbs at RoboCo", () => {
  it("shows a waiver at the very next poll", async () => {
    const { api, source, verbs } = open();
    await source.read({ depth: "full" });
    const { id } = openFinding(api, "minor");
    await verbs.waive!(id, "The text goes away next month.");
    const { tasks } = await source.read({ depth: "poll" });
    expect(tasks.flatMap(({ facts }) => facts.findings ?? [])).toContainEqual(
      expect.objectContaining({
        id,
        status: "waived",
        resolution: "The text goes away next month.",
      }),
    );
  });

  it("takes a refusal that comes as HTTP 200 for a refusal", async () => {
    const { api, verbs } = open();
    expect(await verbs.waive!(openFinding(api, "major").id, "Later.")).toEqual({
      accepted: false,
      message: expect.stringContaining("RoboCo refused: Only a minor"),
    });
  });

  it("keeps a reflection private", async () => {
    const { api, verbs } = open();
    await verbs.reflect({ title: "long ".repeat(99), text: "Clocks again.", taskId: someId });
    expect(api.desk.journal).toMatchObject([{ is_private: true, task_id: someId }]);
  });

  it.each([
    [
      { error: { message: "CONTENT_TOO_SHORT: task_reflection entries need >= 50 chars" } },
      /^RoboCo refused.*at least 50 characters\. Write more/,
    ],
    [{ detail: "request blocked by security policy" }, /^RoboCo refused.*in other words\.$/],
  ])("blames the text, not the address, for the refusal %j", async (body, advice) => {
    const { verbs } = open(undefined, async () => jsonReply(body, 400));
    await expect(verbs.reflect({ title: "A", text: "B" })).rejects.toThrow(advice);
    await expect(verbs.searchKnowledge("B", 1)).rejects.toThrow(advice);
  });

  it("has an example in the help that is long enough for a journal", async () => {
    const { stdout } = await annals(["reflect", "--help"]);
    expect(stdout).toMatch(/--text "[^"]{50,}"/);
  });

  it("replies once in the CEO's thread, and never in one that another opened", async () => {
    const { api, verbs, posts } = open();
    const id = (await verbs.threads())[0]!.id;
    expect((await verbs.reply(id, "Yes.")).from).toBe("auditor");
    await expect(verbs.reply(id, "And more.")).rejects.toThrow("already replied");
    api.desk.threads[0]!.messages[0]!.from_agent = "backend-pm";
    await expect(verbs.reply(id, "Hello.")).rejects.toThrow("that the CEO opened");
    expect(posts()).toHaveLength(2);
  });

  it("reads threads with a token in cloud mode", async () => {
    const api = new SampleApi();
    api.auth = { mode: "cloud", token: "secret" };
    expect(await open(api, api.http, "secret").verbs.threads()).toHaveLength(1);
  });

  it("sends a write once, and says that a silent one may have arrived", async () => {
    let sent = 0;
    const { verbs } = open(undefined, () => Promise.reject(new Error(`cut ${++sent}`)));
    await expect(verbs.reflect({ title: "A", text: "B" })).rejects.toThrow(/cut 1.*if it arrived/);
  });

  it("sends nothing for an id that is not a UUID", async () => {
    const { api, verbs } = open();
    const parts = fc.constantFrom("/", "..", "%2e", "?", "#", "\\", "\n", "tasks", "/" + someId);
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom("", someId),
        fc.array(parts, { minLength: 1 }),
        async (start, rest) => {
          const id = `${start}${rest.join("")}x`;
          const outcomes = await Promise.allSettled([
            verbs.waive!(id, "Why"),
            verbs.decidePlaybook(id, { kind: "approve" }),
            verbs.messages(id),
            verbs.reply(id, "Text"),
            verbs.reflect({ title: "A", text: "B", taskId: id }),
          ]);
          expect(outcomes.filter(({ status }) => status !== "rejected")).toEqual([]);
        },
      ),
      { seed: 1 },
    );
    expect(api.requests).toEqual([]);
  });

  it.each([
    ["GET", `/notifications/${someId}`],
    ["GET", `/tasks/../notifications/${someId}`],
    ["GET", "/journals/me"],
    ["POST", `/notifications/${someId}/ack`],
    ["POST", "/tasks"],
    ["POST", `/tasks/${someId}/claim`],
    ["POST", "/a2a/chat/conversations"],
    ["POST", "/v1/do/read_a2a"],
  ] as const)("cannot send %s %s", (method, path) => {
    expect(isAllowed(method, path)).toBe(false);
  });

  it("offers no waiver from the sample in memory, which a restart would undo", () => {
    const { auditor } = sampleKind.open({ where: "" }, { ...ports, http: undefined as any });
    expect([typeof auditor?.waive, typeof auditor?.inbox]).toEqual(["undefined", "function"]);
  });
});

describe.skipIf(!hasShared)("the auditor's verbs, given a real server's replies", () => {
  const given = (...names: string[]) =>
    open(undefined, async () => {
      const { status, body } = recording(`replies/${names.shift()}.json`);
      return { status, headers: {}, text: JSON.stringify(body) };
    }).verbs;

  it("reads every row", async () => {
    const rows = (name: string) => recording(`replies/${name}.json`).body;
    expect(await given("notifications").inbox("all")).toHaveLength(rows("notifications").total);
    expect(await given("playbooks-draft").playbooks("draft")).toHaveLength(
      rows("playbooks-draft").length,
    );
    expect(await given("chat-conversations").threads()).toMatchObject([{ with: "ceo" }]);
    expect(await given("knowledge-search").searchKnowledge("refunds", 3)).toHaveLength(3);
    expect(await given("waive").waive!(someId, "Why")).toMatchObject({ accepted: true });
    expect(await given("journal-private-entry").reflect({ title: "A", text: "B" })).toBe(
      rows("journal-private-entry").id,
    );
  });

  it("gives each refusal in the server's words", async () => {
    expect((await given("waive-major-refused").waive!(someId, "Why")).message).toContain(
      "is major",
    );
    await expect(
      given("playbook-archive-draft-refused").decidePlaybook(someId, { kind: "archive" }),
    ).rejects.toThrow("is draft, not approved");
    await expect(
      given("chat-messages", "chat-second-reply-refused").reply(someId, "More"),
    ).rejects.toThrow("(HTTP 403): auditor cannot");
  });
});
