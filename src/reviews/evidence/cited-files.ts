import { fileNameOf } from "../../markdown/file-name";
import { groupBy } from "../../values/groups";
import { searchable, type SearchableText } from "./quote";
import { isAbsolute, pathInside, type Repository, type RepositoryFile } from "./repository";

export interface EvidenceSource {
  /** Missing on a phone, and until one is set: citations into code then stay unchecked. */
  repository?: Repository;
  /** A full id from `findCommit`. Without one, the files as they are now. */
  commit?: string;
  /** The review's own folder, when that lies inside the repository. */
  folder?: string;
  /** The reviewed plan, which may lie outside the repository. */
  plan?: { name: string; text: string };
  /** The review is plainly about other code, so a missing file proves nothing. */
  isElsewhere?: boolean;
}

export type CitedFile =
  | { kind: "text"; path: string; content: SearchableText }
  | Exclude<RepositoryFile, { kind: "text" }>;

export const noRepository = "no repository is set";
const notHere: CitedFile = { kind: "unreadable", reason: "no cited file is in this repository" };
const maxNamesakes = 20;

/** Finds the files that citations name, and reads each once. */
export class CitedFiles {
  private readonly opened = new Map<string, Promise<CitedFile>>();
  private names: Promise<Map<string, string[]>> | undefined;
  private readonly plan: CitedFile | undefined;

  constructor(private readonly source: EvidenceSource) {
    const { plan } = source;
    this.plan = plan && { kind: "text", path: plan.name, content: searchable(plan.text) };
  }

  /** One file, or several when a short name fits several. */
  async find(cited: string): Promise<CitedFile[]> {
    const { repository, folder, plan } = this.source;
    const path = cited.replaceAll("\\", "/");
    if (this.plan && pathInside(path) === plan?.name) return [this.plan];
    if (!repository) return [{ kind: "unreadable", reason: noRepository }];
    if (isAbsolute(path)) return [await this.byTail(repository, path)];

    const fromRoot = pathInside(path);
    const beside = folder ? pathInside(`${folder}/${path}`) : undefined;
    // A bare "spec.md" means the one beside the review, while code is cited from the root.
    const tries = /^[^/]+\.md$/i.test(path) ? [beside, fromRoot] : [fromRoot, beside];
    for (const attempt of tries) {
      const file = attempt === undefined ? undefined : await this.open(repository, attempt);
      if (file && file.kind !== "missing") return [file];
    }
    if (fromRoot === undefined) return [{ kind: "outside" }];
    const [head = "", tail = head] = fromRoot.split("/.../");
    const fits = (await this.namesakes(repository, tail)).filter(
      (file) => `/${file}`.endsWith(`/${tail}`) && (tail === head || file.startsWith(head)),
    );
    if (fits.length === 0) return [this.source.isElsewhere ? notHere : { kind: "missing" }];
    return Promise.all(fits.slice(0, maxNamesakes).map((file) => this.open(repository, file)));
  }

  /** A path from another computer is never opened as given: its longest tail is. */
  private async byTail(repository: Repository, path: string): Promise<CitedFile> {
    const local = path.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, "");
    if (local.startsWith(`${repository.root}/`)) {
      return this.open(repository, local.slice(repository.root.length + 1));
    }
    const [tail] = (await this.namesakes(repository, local))
      .filter((file) => local.endsWith(`/${file}`) && (file.includes("/") || local !== path))
      .sort((a, b) => b.length - a.length);
    return tail === undefined ? { kind: "outside" } : this.open(repository, tail);
  }

  /** Whether git knows or would take the file, as opposed to ignoring it. */
  async isListed(path: string): Promise<boolean> {
    const { repository } = this.source;
    return repository !== undefined && (await this.namesakes(repository, path)).includes(path);
  }

  private async namesakes(repository: Repository, path: string): Promise<string[]> {
    this.names ??= repository.files(this.source.commit).then((files) => groupBy(files, fileNameOf));
    return (await this.names).get(fileNameOf(path)) ?? [];
  }

  private open(repository: Repository, path: string): Promise<CitedFile> {
    const file =
      this.opened.get(path) ??
      repository
        .read(path, this.source.commit)
        .then((read): CitedFile =>
          read.kind === "text" ? { kind: "text", path, content: searchable(read.text) } : read,
        );
    this.opened.set(path, file);
    return file;
  }
}
