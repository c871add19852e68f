import { describe, expect, it } from "vitest";
import { mergePage, newPage } from "../../src/history/pages/merge-page";
import { damageOfPage, repairPage } from "../../src/history/pages/repair-page";

const generated = (markdown: string) => ({ markdown, links: new Map() });
const page = newPage("week/2026-W10", generated("## Done\n\nOld figures."))
  .replace("<!-- annals:begin", "My opening.\n\n$&")
  .replace("<!-- annals:facts", "My ending.\n\n$&");

describe("repairing a page", () => {
  it("leaves alone one that is sound, or newer", () => {
    const newer = page.replace('"v":1', '"v":99').replace(/<!-- annals:end.*/, "");
    for (const text of [page, newer]) expect(repairPage(text)).toBe(text);
  });

  it.each<[string, RegExp, string]>([
    ["no end marker", /<!-- annals:end.*/, ""],
    ["no begin marker", /<!-- annals:begin.*/, ""],
    ["words before a marker", /<!-- annals:end/, "My aside. $&"],
    ["two begin markers", /<!-- annals:begin.*/, "$&\nMy aside.\n$&"],
    ["two facts comments", /<!-- annals:facts.*/, "$&\n\n$&"],
    ["words in the facts comment", /annals:facts/, "$& My aside."],
  ])("lets an update keep each of a person's words after %s", (_damage, pattern, spoilt) => {
    const damaged = page.replace(pattern, spoilt);
    const wanted = generated("## Done\n\nNew figures.");
    expect(mergePage(damaged, wanted, "Week.md").outcome).toBe("needs-repair");
    const repaired = repairPage(damaged);
    expect(damageOfPage(repaired)).toBeUndefined();
    const { text } = mergePage(repaired, wanted, "Week.md") as { text: string };
    expect(text.match(/My \w+/g)?.sort()).toEqual(damaged.match(/My \w+/g)?.sort());
    // Only the facts comment tells our old lines from a person's, so without it they are kept.
    const kept = spoilt === "$& My aside." ? ["Old figures"] : [];
    expect(text.match(/\w+ figures/g)).toEqual(["New figures", ...kept]);
    expect(text).toMatch(/^---\nannals_page/);
  });
});
