import type { ChangedFile } from "../git/port";

/** A record of `--numstat`, with the two paths that follow it for a rename. */
export function countedIn([head = "", from, to]: string[]): ChangedFile {
  const [added, removed, ...path] = head.split("\t");
  return {
    path: to ?? path.join("\t"),
    from,
    added: Number(added) || 0,
    removed: Number(removed) || 0,
  };
}

/** The texts that `cat-file --batch` gives, and undefined for each that is missing. */
export async function* objectsIn(
  output: AsyncIterable<Uint8Array>,
): AsyncGenerator<string | undefined> {
  const decoder = new TextDecoder();
  let [header, filled] = ["", 0];
  let body: Uint8Array | undefined;
  for await (let chunk of output) {
    while (chunk.length > 0) {
      const part = chunk.subarray(
        0,
        body ? body.length - filled : chunk.indexOf(10) + 1 || undefined,
      );
      chunk = chunk.subarray(part.length);
      if (body) {
        body.set(part, filled);
        if ((filled += part.length) < body.length) continue;
        yield decoder.decode(body.subarray(0, -1));
        [body, filled] = [undefined, 0];
      } else if ((header += decoder.decode(part)).endsWith("\n")) {
        const size = / (\d+)\n/.exec(header)?.[1];
        header = "";
        if (size) body = new Uint8Array(Number(size) + 1);
        else yield undefined;
      }
    }
  }
}
