import { Events } from "./events";
import { MarkdownView } from "./markdown-view";
import { getLinkpath } from "./metadata";
import { View } from "./view";

export class WorkspaceLeaf {
  el: HTMLElement;
  view: any;
  isDeferred = false;

  constructor(
    public app: any,
    parent: string,
  ) {
    this.el = document.querySelector(parent).createDiv("workspace-leaf");
    this.view = new View(this);
    app.workspace.leaves.push(this);
  }

  async loadIfDeferred() {}
  getViewState() {
    return { type: this.view.getViewType(), state: this.view.getState() };
  }
  async open(view: any) {
    await this.#close();
    this.view = view;
    this.el.replaceChildren(view.containerEl);
    view.load();
    await view.onOpen();
    return view;
  }
  async setViewState({ type, state = {}, active = false }: any) {
    if (type !== this.view.getViewType()) {
      await this.open(this.app.workspace.viewTypes.get(type)(this));
    }
    await this.view.setState(state, {});
    this.view.titleEl?.setText(this.view.getDisplayText());
    if (active) this.app.workspace.setActiveLeaf(this);
    this.app.workspace.trigger("layout-change");
  }
  async openFile(file: any, { state = {}, active = true, eState }: any = {}) {
    await this.setViewState({ type: "markdown", state: { ...state, file: file.path }, active });
    if (eState?.line !== undefined) this.view.editor.setCursor(eState.line);
  }
  detach() {
    const { workspace } = this.app;
    workspace.leaves = workspace.leaves.filter((leaf) => leaf !== this);
    if (workspace.activeLeaf === this) workspace.activeLeaf = null;
    this.el.remove();
    void this.#close();
  }
  async #close() {
    await this.view.onClose();
    this.view.unload();
  }
}

/** Tabs in the middle, of which only the active one shows, and a sidebar on the right. */
export class Workspace extends Events {
  leaves: WorkspaceLeaf[] = [];
  activeLeaf: WorkspaceLeaf | null = null;
  /** As of the last `file-open`. A view names its file sooner, and takes the focus only after. */
  openedFile: any = null;
  layoutReady = false;
  containerEl = document.querySelector(".workspace");
  editorExtensions = new Set<unknown>();
  viewTypes = new Map<string, any>([["markdown", (leaf) => new MarkdownView(leaf)]]);
  hoverSources = new Map<string, unknown>();
  protocolHandlers = new Map<string, any>();
  /** The link of every page preview that a registered source has asked for. */
  previews: string[] = [];
  /** The view states as of the last `requestSaveLayout`. */
  savedLayout: any[] = [];
  #waiting: (() => unknown)[] = [];

  constructor(private app: any) {
    super();
  }

  /** Previews need no listener of ours, so `refs` holds only what the plugin has left. */
  trigger(name: string, ...data: any[]) {
    const { source, linktext, hoverParent, targetEl } =
      name === "hover-link" ? data[0] : ({} as any);
    if (this.hoverSources.has(source) && hoverParent && targetEl) this.previews.push(linktext);
    super.trigger(name, ...data);
  }
  handleLinkContextMenu(menu: any, link: string, from: string) {
    const open = () => this.openLinkText(link, from, "tab");
    menu.addItem((item) => item.setTitle("Open in new tab").onClick(open));
    return true;
  }
  requestSaveLayout() {
    this.savedLayout = JSON.parse(JSON.stringify(this.leaves.map((leaf) => leaf.getViewState())));
  }
  /** As when the system hands the app an `obsidian://` address. The app takes `vault` for itself. */
  openAddress(address: string) {
    const [, action, query] = /^obsidian:\/\/([^?]*)\??(.*)/.exec(address);
    const pairs = query.split("&").map((pair) => pair.split("=").map(decodeURIComponent));
    const parameters = Object.fromEntries(pairs.filter(([name]) => name && name !== "vault"));
    this.protocolHandlers.get(action)({ ...parameters, action });
  }

  onLayoutReady(callback: () => unknown) {
    if (this.layoutReady) callback();
    else this.#waiting.push(callback);
  }
  finishLayout() {
    this.layoutReady = true;
    for (const callback of this.#waiting.splice(0)) callback();
  }
  getLeaf(kind?: unknown) {
    return (!kind && this.activeLeaf) || new WorkspaceLeaf(this.app, ".mod-root");
  }
  getRightLeaf() {
    return new WorkspaceLeaf(this.app, ".mod-right-split");
  }
  async ensureSideLeaf(type: string) {
    const leaf = this.getLeavesOfType(type)[0] ?? this.getRightLeaf();
    await leaf.setViewState({ type });
    return leaf;
  }
  async revealLeaf(leaf: WorkspaceLeaf) {
    this.setActiveLeaf(leaf);
  }
  setActiveLeaf(leaf: WorkspaceLeaf) {
    if (!leaf.el.closest(".mod-root")) return;
    this.activeLeaf = leaf;
    for (const other of this.leaves) other.el.toggleClass("mod-active", other === leaf);
    this.trigger("active-leaf-change", leaf);
    this.openedFile = this.getActiveFile();
    this.trigger("file-open", this.openedFile);
  }
  getLeavesOfType = (type: string) => this.leaves.filter((l) => l.view.getViewType() === type);
  iterateAllLeaves = (visit: any) => this.leaves.forEach((leaf) => visit(leaf));
  getActiveFile = () => this.activeLeaf?.view.file ?? null;
  getActiveViewOfType = (type: any) =>
    this.activeLeaf?.view instanceof type ? this.activeLeaf.view : null;
  get activeEditor() {
    return this.getActiveViewOfType(MarkdownView);
  }
  async openLinkText(link: string, from: string, newLeaf?: unknown, state?: unknown) {
    const path = getLinkpath(link);
    const found = this.app.metadataCache.getFirstLinkpathDest(path, from);
    // The app makes an empty note for a link that leads nowhere.
    const file = found ?? (await this.app.vault.create(`${path}.md`, ""));
    await this.getLeaf(newLeaf).openFile(file, state);
  }
  updateOptions() {
    for (const leaf of this.getLeavesOfType("markdown")) leaf.view.updateOptions();
  }
}
