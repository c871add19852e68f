import type { BasesQueryResult, BasesViewConfig } from "obsidian";
import { parse } from "yaml";
import type { App } from "./app";
import { Component, debounce } from "./events";
import type { TFile } from "./files";
import { ItemView } from "./view";

export class QueryController extends Component {
  constructor(readonly owner: App) {
    super();
  }
}

/** `config` and `data` come after construction, and `data` only once the query has run. */
export abstract class BasesView extends Component {
  abstract type: string;
  app: App;
  declare config: BasesViewConfig;
  declare data: BasesQueryResult;

  abstract onDataUpdated(): void;

  protected constructor(controller: QueryController) {
    super();
    this.app = controller.owner;
  }
}

/** The tab of a `.base` file, showing its first view. It knows `and` over two kinds of filter. */
export class BaseFileView extends ItemView {
  async show(file: TFile) {
    const { vault, metadataCache, workspace } = this.app;
    const { filters, views } = parse(await vault.read(file));
    this.titleEl.setText(file.basename);
    this.contentEl.addClass("bases-tab");
    this.contentEl.createDiv({ cls: "bases-header", text: views[0].name });
    const el = this.contentEl.createDiv("bases-view");
    const layout = workspace.basesViews.get(views[0].type);
    if (!layout) return el.setText(`Unknown view type: ${views[0].type}`);
    const view: BasesView = layout.factory(new QueryController(this.app), el);
    view.config = { get: (key: string) => views[0][key] } as BasesViewConfig;
    this.addChild(view);
    const query = debounce(() => {
      const fits = (one: TFile) =>
        (filters?.and ?? []).every((test: string) => this.#is(one, test));
      const files = vault.getFiles().filter(fits);
      view.data = { data: files.map((file) => ({ file })) } as any;
      view.onDataUpdated();
    }, 50);
    this.register(() => query.cancel());
    this.registerEvent(metadataCache.on("changed", query));
    for (const name of ["rename", "delete"]) this.registerEvent(vault.on(name as any, query));
    query();
  }

  #is(file: TFile, test: string) {
    const [, folder] = /^file\.inFolder\("(.*)"\)$/.exec(test) ?? [];
    if (folder) return file.path.startsWith(`${folder}/`);
    const [, name, value] = /^(\w+) == "(.*)"$/.exec(test)!;
    return this.app.metadataCache.getFileCache(file)?.frontmatter?.[name] === value;
  }
}
