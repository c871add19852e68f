import { describe, expect, it } from "vitest";
import { alertsOf } from "../../src/app/alerts";
import { SampleApi } from "../../src/sources/sample/api";
import { recordedApi } from "../support/roboco";
import { sampleWorld } from "../support/sample-world";
import { hasShared } from "../support/shared";

function watch(world = sampleWorld()) {
  const alerts = alertsOf(world.restart().annals);
  let fresh: string[] = [];
  alerts.follow();
  alerts.changed.listen((news) => fresh.push(...news.map(({ title }) => title)));
  /** The titles of the alerts that one sync raises. */
  const sync = async (depth: "poll" | "full" = "poll") => {
    fresh = [];
    await world.sync({ depth });
    await new Promise((resolve) => setTimeout(resolve));
    return fresh;
  };
  return { world, api: world.api, alerts, sync, list: () => alerts.list(["shop"]) };
}

const [lanes, pass] = ["Fit bookings into the lanes", "Issue passes as signed tickets"];

describe("alerts", () => {
  it("begin with what is in rework now, once, though the inbox tells of it too", async () => {
    const { sync, list } = watch();
    expect(await sync()).toEqual([lanes]);
    expect(list()[0]!.findings[0]).toMatchObject({ status: "open" });
  });

  it("show a bounce that raised no notification, with its findings", async () => {
    const { api, sync, list } = watch();
    await sync();
    api.bounce(pass, { origin: "ceo", actual: "A pass never expires" });
    expect(await sync()).toEqual([pass]);
    expect(list()[0]).toMatchObject({
      text: "The CEO requested changes.",
      findings: [{ actual: "A pass never expires" }],
    });
  });

  it("show a bounce that came and went while the app was closed", async () => {
    const { world, api, sync } = watch();
    await sync();
    api.bounce(pass);
    api.complete(pass);
    expect(await watch(world).sync()).toEqual([pass]);
  });

  it("stay dismissed over a restart, until the task bounces again", async () => {
    const { world, api, alerts, sync, list } = watch();
    await sync();
    alerts.setDismissed(list(), true);
    const again = watch(world);
    expect([await again.sync("full"), again.list()]).toEqual([[], []]);
    api.bounce(lanes);
    expect(await again.sync()).toEqual([lanes]);
    expect(api.requests.filter((line) => /^POST|notifications\//.test(line))).toEqual([]);
  });

  it("show the inbox's other alerts once, and cost an idle poll nothing", async () => {
    const { api, sync } = watch();
    await sync();
    const item = { type: "alert", body: "", timestamp: "2026-11-01T00:00:00Z" };
    api.desk.notifications.push({ ...item, id: "n1", subject: "Budget spent" });
    expect([await sync("full"), await sync("full")]).toEqual([["Budget spent"], []]);
    api.requests.length = 0;
    await sync();
    expect(api.requests.join()).not.toContain("notifications");
  });

  it.each([
    ["hangs", () => new Promise<never>(() => {}), 0],
    ["fails", () => Promise.reject(new Error("cut")), 1],
  ])("block no sync when the inbox %s", async (_what, inbox, failures) => {
    const api = new SampleApi();
    const { world, sync, alerts } = watch(
      sampleWorld(api, (request) => (request.url.includes("notif") ? inbox() : api.http(request))),
    );
    expect(await sync()).toEqual([lanes]);
    expect([world.vault.files.size > 10, alerts.problems().length]).toEqual([true, failures]);
  });

  it.skipIf(!hasShared)("raise no old bounce of the recorded history", async () => {
    const { api, sync } = watch(sampleWorld(recordedApi()));
    const inRework = [...api.tasks.values()].filter(({ status }) => status === "needs_revision");
    expect((await sync()).sort()).toEqual(inRework.map(({ title }) => title).sort());
  });
});
