import { codeSpan } from "../../markdown/escape";
import type { Task } from "../../tasks/task";
import { latest, toInstant } from "../../tasks/time";
import type { Item, TaskComment } from "./wire";

const markdownLink = /\[([^[\]]{1,500})\]\(https?:[^\s()]{1,2000}\)/g;

/**
 * `names` has projects, sections and people, under keys such as `sections/ID`. With no `comments`,
 * they are not read yet.
 */
export function toTask(
  item: Item,
  comments: TaskComment[] | undefined,
  names: ReadonlyMap<string, string>,
): Task {
  const person = (id = ""): string | undefined => names.get(`people/${id}`);
  const state = item.checked ? "completed" : "open";
  // A leading star only hides the task's check box.
  const content = item.content.replace(/^\* /, "");
  const title = content.replace(markdownLink, "$1").replace(/\*\*([^*]{1,500})\*\*/g, "$1");
  const links = content.match(markdownLink)?.join(" · ");
  const author = person(item.responsible_uid ?? item.completed_by_uid);
  const completedAt = item.checked ? toInstant(item.completed_at) : undefined;
  return {
    facts: {
      id: item.id,
      title,
      status: state,
      state,
      parentId: item.parent_id,
      project: names.get(`projects/${item.project_id ?? ""}`),
      milestone: names.get(`sections/${item.section_id ?? ""}`),
      // The API counts the other way round, and its 1 is no priority.
      priority: item.priority && item.priority > 1 ? `P${5 - item.priority}` : undefined,
      assignee: person(item.responsible_uid),
      authors: author === undefined ? undefined : [author],
      createdBy: person(item.added_by_uid),
      labels: item.labels,
      createdAt: toInstant(item.added_at),
      completedAt,
      updatedAt: latest([toInstant(item.updated_at), completedAt]),
    },
    text: {
      description: [links, item.description].filter(Boolean).join("\n\n") || undefined,
      comments: comments?.map(
        ({ posted_uid, posted_at, content: said, file_attachment: file }) => ({
          author: person(posted_uid),
          at: toInstant(posted_at),
          text: [said, file?.file_name && `(attached: ${codeSpan(file.file_name)})`]
            .filter(Boolean)
            .join("\n\n"),
        }),
      ),
    },
    // A note that has its comments keeps them meanwhile.
    isAbridged: comments ? undefined : true,
  };
}
