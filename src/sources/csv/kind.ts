import { watchedFile } from "../files/watched-file";
import type { SourceKind } from "../source";
import { readCsv } from "./tasks";

export const csvKind: SourceKind = {
  id: "csv",
  label: "CSV: Jira, Linear or any table",
  address: {
    type: "path",
    form: "FILE",
    example: "~/Downloads/Jira.csv",
    help: "An export of Jira or Linear, or any table with a row for each task.",
  },
  hasColumns: true,
  open({ where, table, statuses }, { files }) {
    const source = watchedFile(where, files, {
      noun: "CSV file",
      places: (given) => [given],
      advice: "It must name the file itself.",
      parse: (text, { name }) => readCsv(text, name, { table, statuses }),
    });
    return {
      ...source,
      hasRoughTimes: true,
      digest: async () => {
        const digest = await source.digest?.();
        return digest && digest + JSON.stringify(table ?? {});
      },
    };
  },
};
