import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, relative } from "node:path";
import { explainFileError, isMissing } from "../../node/file-errors";
import { repositoryAround } from "../../node/git";
import { openRepository } from "../../node/repository";
import { createTextFile, readTextFile, updateTextFile } from "../../node/text-file";
import type { EvidenceSource } from "../../reviews/evidence/cited-files";
import { pathInside, type Repository } from "../../reviews/evidence/repository";
import { maxReviewLength, readReview, reviewTooLong } from "../../reviews/read/read-review";
import { planNameOf, type Review } from "../../reviews/review";
import type { ReviewFiles } from "../../reviews/run/run-review";

/** Any failure names the file. */
export async function withFile<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${path}: ${explainFileError(cause)}`, { cause });
  }
}

export async function readUpTo(path: string, maxBytes: number, tooLong: string): Promise<string> {
  if ((await stat(path)).size > maxBytes) throw new Error(tooLong);
  return readTextFile(path, maxBytes);
}

export function loadReview(path: string): Promise<Review> {
  return withFile(path, async () =>
    readReview(await readUpTo(path, maxReviewLength, reviewTooLong)),
  );
}

export const diskFiles: ReviewFiles = {
  names: (folder) => withFile(folder, () => readdir(folder || ".")),
  read: (path) =>
    withFile(path, () =>
      readUpTo(path, maxReviewLength, "It is longer than 8 MB. Split it.").catch(
        (error: unknown) => {
          if (!isMissing(error)) throw error;
          return undefined;
        },
      ),
    ),
  create: (path, text) => withFile(path, () => createTextFile(path, text)),
  update: (path, change) => withFile(path, () => updateTextFile(path, change)),
};

/** The named repository, or else the git repository around the file, or else the current folder. */
export async function repositoryFor(
  file: string,
  named: string | undefined,
): Promise<{ repository: Repository; folder?: string }> {
  const home = await withFile(file, () => realpath(dirname(file)));
  const repository = await openRepository(named ?? (await repositoryAround(home)) ?? ".");
  return { repository, folder: pathInside(relative(repository.root, home)) };
}

/** The named plan, or else the one beside the review. */
export async function planFor(
  file: string,
  review: Review,
  named: string | undefined,
): Promise<EvidenceSource["plan"]> {
  if (named)
    return { name: basename(named), text: await withFile(named, () => readTextFile(named)) };
  const name = planNameOf(review);
  if (!name) return undefined;
  const plan = await (await openRepository(dirname(file))).read(name);
  return plan.kind === "text" ? { name, text: plan.text } : undefined;
}
