import { existsSync } from "node:fs";
import { posix } from "node:path";
import { expect, it } from "vitest";
import { anchorsIn, codeUnder, linksIn, pages, read } from "./manual";

function targetsOf(page: string) {
  return linksIn(page)
    .filter((link) => !/^[a-z]+:/.test(link))
    .map((link) => decodeURI(link.startsWith("#") ? posix.basename(page) + link : link))
    .map((link) => posix.join(posix.dirname(page), link));
}

function isBroken(target: string) {
  const [file, anchor] = target.split("#");
  return !existsSync(file) || (anchor !== undefined && !anchorsIn(file).includes(anchor));
}

it.each(pages)("%s links only to files and headings that exist", (page) => {
  expect(targetsOf(page).filter(isBroken)).toEqual([]);
});

it("lists every page in the README, or a tracker's page among the sources", () => {
  const trackers = targetsOf("docs/reference/sources.md").filter((page) =>
    page.startsWith("docs/sources/"),
  );
  const listed = ["README.md", ...targetsOf("README.md"), ...trackers];
  expect(pages.filter((page) => !listed.includes(page))).toEqual([]);
});

it("has each page that the code names", () => {
  // The help's examples name a plan and its reviews in the user's own docs folder.
  const ours = /\bdocs\/(?!plan\.)[\w/.-]+\.(?:md|json)(?:#[\w-]+)?/g;
  const named = (codeUnder("src") + read("eslint.config.mjs")).match(ours);
  expect(named).toContain("docs/architecture.md");
  expect(named.filter(isBroken)).toEqual([]);
});
