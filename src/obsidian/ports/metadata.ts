import type { CachedMetadata } from "obsidian";

/**
 * False only when the app's cache shows that a file is none of ours. No cache means unknown, and a
 * note whose properties are damaged or gone still ends in a one-line comment.
 */
export function mayBeOurs(cache: CachedMetadata | null): boolean {
  if (!cache) return true;
  const { frontmatter, sections = [] } = cache;
  if (frontmatter && ("annals_id" in frontmatter || "annals_source" in frontmatter)) return true;
  if (frontmatter && ("annals_page" in frontmatter || "annals_report" in frontmatter)) return true;
  if (!frontmatter && ["yaml", "thematicBreak"].includes(sections[0]?.type ?? "")) return true;
  return sections.some(
    ({ type, position: { start, end } }) =>
      type === "html" && start.line === end.line && end.col > shortestFactsComment,
  );
}

const shortestFactsComment = 100;
