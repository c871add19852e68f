import { describe, expect, it } from "vitest";
import { numbersClosedBy } from "../../../src/sources/github/keywords";
import { withoutAddresses } from "../../../src/wording/addresses";

const closedBy = (body: string) =>
  numbersClosedBy({
    number: 12,
    html_url: "https://github.com/acme/shop/pull/12",
    title: "Fixes #99",
    body,
    updated_at: undefined,
    pull_request: { merged_at: "2026-03-01T09:00:00Z" },
  });

describe("a pull request's description", () => {
  it.each([
    ["Fixes #7", [7]],
    ["CLOSED: #7.", [7]],
    ["Resolves #8, resolves #7 and #6", [8, 7]],
    ["- **fix Acme/Shop#7**", [7]],
    ["Closes https://github.com/acme/shop/issues/7", [7]],
    ["Uses `pay`.\r\n\r\n> Why?\r\n\r\n```\r\nx\r\n```\r\n<!-- a -->Fixes #7", [7]],
    ["- Refunds\n    - fixes #7", [7]],
    ["A stray ` mark\n\nFixes #7", [7]],
  ])("%j closes %j", (body, numbers) => {
    expect(closedBy(body)).toEqual(numbers);
  });

  it.each([
    "See #7",
    "Fixes part of #7",
    "Prefixes #7, hot-fix #7",
    "Fixes #7a",
    "Fixes\n#7",
    "Fixes acme/lib#7, fixes me/shop#7",
    "Fixes https://github.com/acme/lib/issues/7",
    "Fixes https://example.com/acme/shop/issues/7",
    "`Fixes #7`",
    "``a ` fixes #7``",
    "`a\nfixes #7`",
    "Fixes `a` #7",
    "~~~\nFixes #7\n~~~",
    "```\n\nFixes #7",
    "Say:\n\n    Fixes #7",
    "> Fixes #7",
    "- > Fixes #7",
    "> It said\nfixes #7",
    "<!--\n\nFixes #7\n-->",
    "<code>Fixes #7</code>",
    "<blockquote><blockquote>a</blockquote>\n\nFixes #7</blockquote>",
  ])("%j closes nothing", (body) => {
    expect(closedBy(body)).toEqual([]);
  });

  it.each(["`", "`a``", "<!--", "<code", "<blockquote>", "fix ", "fix a", " ", "a", "a@a", "a."])(
    "is read quickly when it is all %j",
    (run) => {
      const body = `@${run.repeat(200_000 / run.length)}`;
      expect([closedBy(body), withoutAddresses(body)]).toEqual([[], body]);
    },
  );

  it("loses its e-mail addresses, and nothing else", () => {
    const kept = "@ann bumps zod@4.1.0 for logo@2x.png";
    expect(withoutAddresses(`${kept} <1+app[bot]@users.example.com>, zoë@example.org.`)).toBe(
      `${kept} <(e-mail address)>, (e-mail address).`,
    );
  });
});
