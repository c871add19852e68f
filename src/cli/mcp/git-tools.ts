import * as z from "zod/mini";
import type { GitReads } from "../../oversight/git-reads";
import { anId, effects, paging, shortText, type AddTool } from "./tool";

const path = z.optional(shortText("Only this file or folder, from the top of the repository"));
const commit = (usual: string): z.ZodMiniOptional<z.ZodMiniType<string>> =>
  z.optional(anId(`A branch, a tag or a commit's id (default: ${usual})`));
const { offset } = paging;

export function addGitTools(add: AddTool, reads: GitReads | undefined): void {
  const git = (): GitReads => {
    if (reads) return reads;
    throw new Error('No repository is set. The user can add "--repo DIR" to "annals mcp".');
  };
  const hints = effects.readsLocally;

  add("git_status", {
    description: "The repository's branch and its changed files.",
    input: { offset },
    hints,
    run: () => git().status(),
  });

  add("git_log", {
    description: "The repository's commits, newest first.",
    input: { revision: commit("HEAD"), path, limit: paging.limit },
    hints,
    run: async (input) => (await git().log(input)) || "No commits.",
  });

  add("git_diff", {
    description: 'What changed between two commits. For one commit, give "ID^" and "ID".',
    input: {
      from: commit("HEAD"),
      to: commit("the files as they are now"),
      path,
      summary: z
        ._default(z.boolean(), false)
        .check(z.describe("Only the lines added and removed in each file")),
      offset,
    },
    hints,
    run: async (input) => (await git().diff(input)) || "No changes.",
  });

  add("git_branches", {
    description: "The local and remote branches, the latest first. Nothing is fetched.",
    input: { offset },
    hints,
    run: async () => (await git().branches()) || "No branches.",
  });
}
