import { FakeTracker, World, type TaskSketch } from "./world";

/** A task as Task Master keeps it, with no time of any kind. */
export const undated = (title: string, more: TaskSketch = {}): TaskSketch => ({
  ...{ title, description: `About: ${title}`, createdAt: undefined, updatedAt: undefined },
  ...more,
});

/** Two finished roots, of which the second has a subtask, a dependency and a narrative. */
export async function undatedWorld() {
  const world = new World(
    new FakeTracker()
      .set("master/1", undated("Fence"))
      .set("master/2", undated("Shed", { links: [{ kind: "waits-for", id: "master/1" }] }))
      .set("master/2.1", undated("Write tests", { parentId: "master/2", description: undefined })),
  );
  await world.sync();
  await world.narrate("master/2", "The shed stands.", "Auditor");
  return world;
}

/** A line for each note: its task's id and title, and its narrative's state where it has one. */
export async function outline(world: World) {
  const lines = (await world.annals.notes()).map(({ id, facts, root }) =>
    [id.replace(/@@.*/, ""), facts?.title, root?.text && root.state].filter(Boolean).join(" "),
  );
  return lines.sort();
}
