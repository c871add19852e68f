import type { Http } from "../../src/sources/http/http";
import { SampleApi } from "../../src/sources/sample/api";
import { hashOf } from "../../src/values/hash";
import { closedIssue } from "./beads";
import { GithubStandIn } from "./github";
import { JiraStandIn, unresolved } from "./jira";
import { PaperclipStandIn } from "./paperclip";
import { served } from "./roboco";
import { folderWith } from "./source-ports";
import { TodoistStandIn, unchecked } from "./todoist";

export const token = "t0ken-of-the-test";
const rootTitle = "Board without a signal";

/** A tracker with a completed root that has a subtask, a dependency, and some open work. */
export interface Stage {
  where: string;
  /** Changes one task's title at the tracker. Absent when the tracker cannot change. */
  retitle?: (title: string) => void;
  /** An address of the same kind with no tracker at it. */
  nowhere?: string;
  /** The tracker has no dependencies. */
  lacksLinks?: true;
}

/** A tracker kept in files, which `files` gives for a root with that title. */
function inFiles(files: (title: string) => Record<string, string | object>, inside = ""): Stage {
  const folder = folderWith(files("Refunds"));
  return {
    where: folder + inside,
    retitle: (title) => folderWith(files(title), folder),
    nowhere: `${folder}/absent`,
  };
}

async function onServer(http: Http, retitle: Stage["retitle"], path = ""): Promise<Stage> {
  const loginPage: Http = async () => ({ status: 200, headers: {}, text: "<html>Sign in</html>" });
  return { where: (await served(http)) + path, retitle, nowhere: (await served(loginPage)) + path };
}

function jiraOn(api: JiraStandIn): Promise<Stage> {
  api
    .set(1, { blockedBy: [3] })
    .set(2, { parent: 1 })
    .set(3, unresolved);
  return onServer(api.http, (summary) => api.set(1, { summary }), "/browse/SHOP");
}

const jsonForm = (title: string) => ({
  version: 1,
  tasks: [
    { id: 1, title, state: "completed", links: [{ kind: "waits-for", id: 3 }] },
    { id: 2, title: "Form", state: "completed", parentId: 1 },
    { id: 3, title: "Gateway", state: "open" },
  ],
});

/** By kind of source, and after a space by its form. Every kind needs at least one. */
export const stages: Record<string, () => Promise<Stage>> = {
  sample: async () => ({ where: "" }),
  checkboxes: async () =>
    inFiles((title) => ({
      "Shop.md": `- [x] Returns ⛔ gate\n\t- [x] Form\n- [ ] ${title} 🆔 other\n- [ ] Gateway 🆔 gate\n`,
    })),
  tasknotes: async () =>
    inFiles((title) => ({
      "A.md": `---\ntags: [task]\ntitle: ${title}\nstatus: done\nblockedBy: ["[[Gateway]]"]\n---\n`,
      "Form.md": '---\ntags: [task]\nstatus: done\nprojects: ["[[A]]"]\n---\n',
      "Gateway.md": "---\ntags: [task]\nstatus: open\n---\n",
    })),
  async roboco() {
    const api = new SampleApi();
    api.auth.token = token;
    return onServer(api.http, (title) => api.update(rootTitle, { title }));
  },
  beads: async () =>
    inFiles((title) => ({
      ".beads/issues.jsonl": [
        closedIssue("a", { title, dependencies: [{ depends_on_id: "b" }] }),
        closedIssue("a.1"),
        closedIssue("b", { status: "open" }),
      ]
        .map((issue) => JSON.stringify(issue))
        .join("\n"),
    })),
  backlog: async () =>
    inFiles((title) => ({
      "backlog/completed/task-1 - a.md": `---\nid: task-1\ntitle: ${title}\nstatus: Done\ndependencies: [task-2]\n---\n`,
      "backlog/tasks/task-1.1 - b.md": "---\nid: task-1.1\ntitle: Form\nstatus: Done\n---\n",
      "backlog/tasks/task-2 - c.md": "---\nid: task-2\ntitle: Gateway\nstatus: To Do\n---\n",
    })),
  taskmaster: async () =>
    inFiles((title) => ({
      ".taskmaster/tasks/tasks.json": {
        master: {
          tasks: [
            {
              id: 1,
              title,
              status: "done",
              dependencies: [2],
              subtasks: [{ id: 1, title: "Form" }],
            },
            { id: 2, title: "Gateway", status: "pending" },
          ],
        },
      },
    })),
  json: async () => inFiles((title) => ({ "tasks.json": jsonForm(title) }), "/tasks.json"),
  async "json at a web address"() {
    let text = JSON.stringify(jsonForm("Refunds"));
    const http: Http = async ({ headers }) => {
      const etag = `"${hashOf(text)}"`;
      const isKnown = headers?.["if-none-match"] === etag;
      return { status: isKnown ? 304 : 200, headers: { etag }, text: isKnown ? "" : text };
    };
    return onServer(http, (title) => (text = JSON.stringify(jsonForm(title))), "/tasks.json");
  },
  async github() {
    const api = new GithubStandIn()
      .set(1, { blockedBy: [3] })
      .set(2, { parent: 1 })
      .set(3, { state: "open" });
    return onServer(api.http, (title) => api.set(1, { title }), "/acme/shop");
  },
  jira: () => jiraOn(new JiraStandIn()),
  "jira on Data Center": () => jiraOn(new JiraStandIn("Server")),
  async todoist() {
    const api = new TodoistStandIn()
      .set("a")
      .set("b", { parent_id: "a" })
      .set("c", { parent_id: "a" })
      .set("d", unchecked);
    const stage = await onServer(api.http, (content) => api.set("a", { content }));
    return { ...stage, lacksLinks: true };
  },
  csv: async () =>
    inFiles(
      (title) => ({
        "tasks.csv": `ID,Title,Status,Parent,Blocked by,Created\n1,${title},Done,,3,2026-03-01\n2,Form,Done,1,,\n3,Gateway,Open,,,\n`,
      }),
      "/tasks.csv",
    ),
  async paperclip() {
    const api = new PaperclipStandIn()
      .set("a", { blockedBy: [{ id: "c" }] })
      .set("b", { parentId: "a" })
      .set("c", { status: "todo" });
    return onServer(api.http, (title) => api.set("a", { title }));
  },
};
