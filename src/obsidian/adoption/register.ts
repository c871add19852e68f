import type { Adoption } from "../../sync/adopt";
import type { Context } from "../context";
import { AdoptionDialog } from "./adoption-dialog";

export function registerAdoption(context: Context): void {
  context.registry.addCommand({
    id: "adopt-notes",
    name: "Adopt the tracker's own notes",
    callback: () => context.attempt(() => offerAdoption(context)),
  });
}

function offerAdoption({
  app,
  annals,
  connections,
  listeners,
  settings,
  show,
  signal,
}: Context): void {
  listeners.refuseWhenBrowsing();
  const [source, another] = settings.current.sources.filter(({ kind }) => kind === "roboco");
  if (!source)
    throw new Error(
      "Add your RoboCo source in the settings first: its notes are matched through the API.",
    );
  if (another)
    throw new Error('With several RoboCo sources, choose one with "annals adopt --name".');
  const modifiedAt = async (path: string): Promise<number | undefined> =>
    (await app.vault.adapter.stat(path))?.mtime;
  const adopt = async (dryRun: boolean): Promise<Adoption> => {
    const adoption = await annals.adopt(connections.to(source), { dryRun, modifiedAt, signal });
    if (!dryRun) await listeners.approve(source.name);
    return adoption;
  };
  show(new AdoptionDialog(app, adopt));
}
