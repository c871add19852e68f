// The plugin's core as a process of its own, which does what it is told to.
import { answerQuestion } from "../../src/audits/answer";
import { keyOf, requireById } from "../../src/audits/locate";
import { readAudit } from "../../src/audits/read/read";
import { nodeHttp } from "../../src/node/http";
import { nodeSourceFiles } from "../../src/node/source-files";
import { Annals } from "../../src/app/annals";
import { connect } from "../../src/sync/connection";
import { notesWritten } from "../../src/sync/report";
import { pluginPortsOn } from "./app-on-disk";

const [root, project] = process.argv.slice(2) as [string, string];
const { look, ...ports } = pluginPortsOn(root);
const annals = new Annals({ ...ports, memory: new Map() });
const connection = connect(
  { name: "beads", kind: "beads", where: project, folder: "Task Annals" },
  { http: nodeHttp, files: nodeSourceFiles, clock: ports.clock },
);

const orders = {
  async sync() {
    await look();
    return notesWritten(await annals.sync(connection, { depth: "poll" }));
  },
  narrate: async (task: string, text: string) =>
    annals.narrate(await annals.find(task), { kind: "write", origin: "typed", text }),
  answer: (id: string, text: string) =>
    ports.vault.update("questions.md", (current) => {
      const audit = readAudit(current);
      const key = keyOf(requireById(audit, id));
      return answerQuestion(audit, key, { verdict: "bug", text }).audit.text;
    }),
};

process.on("message", ({ id, order, args }: any) => {
  orders[order](...args).then(
    (value: unknown) => process.send!({ id, value }),
    (error: Error) => process.send!({ id, error: error.message }),
  );
});
