import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { ChangedFile, Code, Git, LoggedCommit, Refs, Version } from "../git/port";
import { hashOf } from "../values/hash";
import { codeOf } from "./file-errors";
import { git, gitOutput, inertDiff, reasonOf } from "./git";
import { codeIn, neverWork } from "./git-code";
import { countedIn, objectsIn } from "./git-output";
import { expandHome } from "./home";

/** Work counts once it is on one of these, so a feature branch changes no note. */
const mainNames = ["main", "master", "trunk", "develop"];
const longestMessage = 4000;
/** Each costs a process. Past this many, the remaining files are listed without their lines. */
const mostStops = 30;
const isHash = (id: string): boolean => /^[\da-f]{7,64}$/.test(id);
const lines = (items: string[]): string => items.map((item) => `${item}\n`).join("");

/** Only plumbing commands, which the user's settings do not reshape. */
export class NodeGit implements Git {
  readonly code: Code;
  lacksObjects = false;

  private constructor(
    private readonly folder: string,
    readonly top: string,
    readonly prefix: string,
    private readonly stores: string[],
  ) {
    this.code = codeIn(top);
  }

  /** Gives what is missing, when there is none. */
  static async at(typed: string): Promise<NodeGit | string> {
    const folder = resolve(expandHome(typed));
    const asked = ["--show-toplevel", "--show-prefix", "--git-dir", "--git-common-dir"];
    try {
      await stat(folder).catch(() => Promise.reject(new Error("fatal: not a git repository")));
      const [top = "", prefix = "", ...stores] = (await git(folder, ["rev-parse", ...asked]))
        .trimEnd()
        .split("\n");
      return new NodeGit(folder, resolve(top), prefix, [
        ...new Set(stores.map((store) => resolve(folder, store))),
      ]);
    } catch (error) {
      if (codeOf(error) === "ENOENT") return "Git is not installed";
      const reason = reasonOf(error);
      return reason.startsWith("not a git")
        ? `"${typed}" is in no git repository`
        : `Git cannot read "${typed}" (${reason})`;
    }
  }

  async mark(): Promise<string> {
    const paths: string[] = [];
    for (const store of this.stores) {
      const refs = await readdir(join(store, "refs"), { recursive: true }).catch(() => []);
      const names = [
        "HEAD",
        "packed-refs",
        "shallow",
        "reftable",
        "objects/pack",
        ...refs.map((ref) => `refs/${ref}`),
      ];
      paths.push(...names.map((name) => join(store, name)));
    }
    const stamps = await Promise.all(
      paths.sort().map((path) =>
        stat(path).then(
          ({ ino, mtimeMs, size }) => [path, ino, mtimeMs, size].join(),
          () => "",
        ),
      ),
    );
    return hashOf(stamps.join());
  }

  async refs(): Promise<Refs> {
    const fields =
      "%(refname) %(objectname) %(*objectname) %(committerdate:unix) %(*committerdate:unix) %(symref)";
    const [listed, shallow] = await Promise.all([
      this.run([
        "for-each-ref",
        `--format=${fields}`,
        "refs/heads",
        "refs/remotes/origin",
        "refs/tags",
      ]),
      this.run(["rev-parse", "--is-shallow-repository"]),
    ]);
    const refs = listed.split("\n").map((line) => {
      const [name = "", own = "", tagged, ownAt, taggedAt, leadsTo = ""] = line.split(" ");
      return { name, commit: tagged || own, at: Number(ownAt || taggedAt) * 1000, leadsTo };
    });
    const branchOf = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes\/origin)\//, "");
    const main = [...mainNames, ...refs.map(({ leadsTo }) => branchOf(leadsTo)).filter(Boolean)];
    const tips = refs
      .filter(({ name }) => main.includes(branchOf(name)))
      .map(({ commit }) => commit);
    const head =
      tips.length > 0
        ? ""
        : await this.run(["rev-parse", "--verify", "-q", "HEAD"]).catch(() => "");
    return {
      tips: [...new Set([...tips, head.trim()])].filter(Boolean),
      tags: refs.flatMap(({ name, commit, at }) =>
        name.startsWith("refs/tags/") && at ? { name: name.slice(10), commit, at } : [],
      ),
      isShallow: shallow.trim() === "true",
    };
  }

  log(tips: string[], known: string[], since = 0): Promise<LoggedCommit[]> {
    const fresh = tips.filter((tip) => !known.includes(tip));
    return this.listed(
      [
        "--topo-order",
        "--reverse",
        ...(since > 0 ? [`--max-age=${Math.floor(since / 1000)}`] : []),
      ],
      fresh.length > 0 ? [...fresh, ...known.map((hash) => `^${hash}`)] : [],
      longestMessage,
    );
  }

  async commits(ids: string[]): Promise<LoggedCommit[]> {
    return this.listed(["--no-walk"], [...(await this.resolved(ids)).values()]);
  }

  async ancestry(tips: string[]): Promise<Map<string, string[]>> {
    const parents = new Map<string, string[]>();
    for await (const line of this.records(["rev-list", "--parents", "--stdin"], tips, "\n")) {
      const [hash = "", ...above] = line.split(" ");
      parents.set(hash, above);
    }
    return parents;
  }

  async abandoned(hashes: string[]): Promise<string[]> {
    const present = await this.resolved(hashes);
    if (present.size === 0) return [];
    const loose = new Set(
      (
        await this.run(["rev-list", "--stdin", "--not", "--all"], lines([...present.values()]))
      ).split("\n"),
    );
    return [...present].flatMap(([id, hash]) => (loose.has(hash) ? id : []));
  }

  async versions(hashes: string[], patterns: string[]): Promise<Map<string, Version[]>> {
    const found = new Map<string, Version[]>();
    const args = ["--raw", "--no-renames", "--no-abbrev", "--", ...patterns];
    for (const [hash, fields] of await this.diffs(hashes, args, (field) =>
      Number(field.startsWith(":")),
    )) {
      found.set(
        hash,
        fields.map(([head = "", path = ""]) => {
          const [before, after] = head
            .split(" ")
            .slice(2, 4)
            .map((id) => (/^0+$/.test(id) ? undefined : id));
          return { path, before, after };
        }),
      );
    }
    return found;
  }

  async changes(
    hashes: string[],
    except: string[],
    only?: "renames",
  ): Promise<Map<string, ChangedFile[]>> {
    const spec = [
      "--",
      ":/",
      ...neverWork,
      ...except.map((path) =>
        path.startsWith("/") ? `:(exclude,top,literal)${path.slice(1)}` : `:(exclude)${path}`,
      ),
    ];
    const counting = [
      ...(only ? ["--diff-filter=R"] : []),
      "--numstat",
      "-M",
      "-l1000",
      "--diff-algorithm=myers",
      ...inertDiff,
      ...spec,
    ];
    const found = new Map<string, ChangedFile[]>();
    // Patterns are slow, and only a commit that removes a file can have renamed one.
    const removing = ["--diff-filter=D", "--no-renames", "--no-patch"];
    const asked = only ? [...(await this.diffs(hashes, removing, () => 0)).keys()] : hashes;
    // Git stops at a commit with a missing file, whose lines then cannot be counted.
    for (let [rest, stops] = [asked, 0]; rest.length > 0; stops++) {
      const done = new Map<string, string[][]>();
      const pathsAfter = (field: string): number => (field.endsWith("\t") ? 2 : 0);
      const isWhole = await this.diffs(rest, ["--always", ...counting], pathsAfter, done).then(
        () => true,
        () => false,
      );
      for (const [hash, records] of done) found.set(hash, records.map(countedIn));
      if (isWhole) break;
      this.lacksObjects = true;
      const resumeAt = stops < mostStops ? done.size + 1 : rest.length;
      const uncounted = only ? [] : rest.slice(Math.max(0, done.size - 1), resumeAt);
      for (const [hash, files] of await this.versions(uncounted, spec.slice(1))) {
        if (files.length > (found.get(hash)?.length ?? 0))
          found.set(
            hash,
            files.map(({ path }) => ({ path, added: 0, removed: 0 })),
          );
      }
      rest = rest.slice(resumeAt);
    }
    return found;
  }

  async *texts(ids: string[]): AsyncGenerator<string | undefined> {
    let given = 0;
    try {
      const args = ["cat-file", "--batch", "--buffer"];
      for await (const text of ids.length > 0
        ? objectsIn(gitOutput(this.folder, args, lines(ids)))
        : []) {
        this.lacksObjects ||= text === undefined;
        given++;
        yield text;
      }
    } catch {
      // In a partial clone, git stops at the first that it would have to fetch.
      this.lacksObjects = true;
      yield* ids.slice(given).map(() => undefined);
    }
  }

  /** By commit, each record of its diff with the paths that follow it. */
  private async diffs(
    hashes: string[],
    args: string[],
    pathsAfter: (field: string) => number,
    found = new Map<string, string[][]>(),
  ): Promise<Map<string, string[][]>> {
    let [records, due]: [string[][], number] = [[], 0];
    for await (const field of this.records(
      ["diff-tree", "--stdin", "-r", "-z", "--root", ...args],
      hashes,
      "\0",
    )) {
      if (due-- > 0) records.at(-1)?.push(field);
      else if (isHash(field)) found.set(field, (records = []));
      else [due] = [pathsAfter(field), records.push([field])];
    }
    return found;
  }

  private async listed(
    order: string[],
    revisions: string[],
    longest = Infinity,
  ): Promise<LoggedCommit[]> {
    const form = "--format=%x00%H %at %ct %P%n%an%n%B%x00";
    const commits: LoggedCommit[] = [];
    for await (const record of this.records(
      ["rev-list", ...order, "--encoding=UTF-8", form, "--stdin"],
      revisions,
      "\0",
    )) {
      const [start, hash, at, landedAt, parents = "", author = ""] =
        /^([\da-f]{40,64}) (\d+) (\d+) (.*)\n(.*)\n/.exec(record) ?? [];
      if (!start || !hash) continue;
      const message = record.slice(start.length, longest);
      commits.push({
        hash,
        parents: parents.split(" ").filter(Boolean),
        author,
        at: Number(at) * 1000,
        landedAt: Number(landedAt) * 1000,
        message,
      });
    }
    return commits;
  }

  /** Only what looks like a hash reaches git, as the ids come from trackers and notes. */
  private async resolved(ids: string[]): Promise<Map<string, string>> {
    const asked = [...new Set(ids)].filter(isHash);
    const answers =
      asked.length > 0
        ? (await this.run(["cat-file", "--batch-check"], lines(asked))).split("\n")
        : [];
    return new Map(
      asked.flatMap((id, at) => {
        const [hash = "", kind] = answers[at]?.split(" ") ?? [];
        return kind === "commit" ? [[id, hash]] : [];
      }),
    );
  }

  private async *records(
    args: string[],
    input: string[],
    separator: string,
  ): AsyncGenerator<string> {
    if (input.length === 0) return;
    const decoder = new TextDecoder();
    let rest = "";
    try {
      for await (const chunk of gitOutput(this.folder, args, lines(input))) {
        const records = (rest + decoder.decode(chunk, { stream: true })).split(separator);
        rest = records.pop() ?? "";
        yield* records;
      }
    } catch (error) {
      throw new Error(reasonOf(error), { cause: error });
    }
  }

  private run(args: string[], input?: string): Promise<string> {
    return git(this.folder, args, input).catch((error: unknown) => {
      throw new Error(reasonOf(error), { cause: error });
    });
  }
}
