import * as z from "zod/mini";
import { parseJsonFile } from "../files/json-text";
import { fileInProject, watchedFile } from "../files/watched-file";
import { webAddress } from "../http/address";
import { JsonApi, type Answer } from "../http/json-api";
import type { Source, SourceAddress, SourceKind, SourcePorts } from "../source";
import { steadySource } from "../steady-source";
import { readDocument } from "./document";

const tokenVariable = "ANNALS_JSON_TOKEN";

export const jsonKind: SourceKind = {
  id: "json",
  label: "Any tool, as JSON",
  address: {
    type: "path",
    form: "FILE|URL",
    example: "~/exports/tasks.json",
    help: "A file of tasks in the JSON form of Task Annals, or its web address.",
  },
  tokenVariable,
  files: (where) =>
    /^\s*https?:|\.json\s*$/i.exec(where)?.[0].startsWith(".")
      ? {
          ...fileInProject(where, []),
          tasksIn: (text, path) => readDocument(parseJsonFile(text, path), path).tasks,
        }
      : undefined,
  open(address, ports) {
    if (/^\s*https?:/i.test(address.where)) return servedDocument(address, ports);
    return watchedFile(address.where, ports.files, {
      noun: "JSON file",
      places: (given) => [given],
      advice: "It must name the file itself.",
      parse: (text, { name }) => readDocument(parseJsonFile(text, name), name),
    });
  },
};

function servedDocument({ where, token }: SourceAddress, ports: SourcePorts): Source {
  const { origin, pathname, href } = webAddress(where, "https://example.com/tasks.json");
  const advice = {
    token: `Give it in the source's settings, or as ${tokenVariable} for the command.`,
    forbidden: "Check the token, or ask whoever runs the server.",
    address: "Check that the address is that of the JSON itself.",
  };
  const api = new JsonApi({ name: "The server", origin, token, advice }, ports);
  let last: Answer<unknown> | undefined;
  return steadySource({
    subject: origin + pathname,
    async read({ signal }) {
      const answer = await api.get(href, z.unknown(), { signal }, last);
      if (answer === last) return undefined;
      const reading = readDocument(answer.value, origin + pathname);
      last = { ...answer, value: undefined };
      return reading;
    },
  });
}
