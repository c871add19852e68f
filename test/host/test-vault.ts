import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import type { BootOptions, Host } from "./app/boot";
import { origin } from "./site";

/** The page's own global, for use inside `page.evaluate`. */
declare const host: Host;

export type Mode = "source" | "live" | "reading";

export const settingsPath = ".config/plugins/task-annals/data.json";

/** One vault in the app, as a test or a benchmark drives it. */
export class TestVault {
  readonly errors: string[] = [];

  constructor(
    readonly page: Page,
    private options: Partial<BootOptions>,
    private main = readFileSync("main.js", "utf8"),
  ) {
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
  }

  async start(files: Record<string, string>) {
    await this.visit();
    await this.boot(files);
  }

  visit = () => this.page.goto(origin);
  finishLayout = () =>
    this.page.evaluate(() => (host.app.workspace.finishLayout(), host.pluginStarted()));

  /** With `layout: false`, the app stops short of layout-ready until `finishLayout`. */
  async boot(files: Record<string, string>, { layout = true } = {}) {
    const plugin = {
      main: this.main,
      styles: readFileSync("styles.css", "utf8"),
      manifest: JSON.parse(readFileSync("manifest.json", "utf8")),
    };
    // One string crosses far faster than an object of many keys.
    const all = JSON.stringify([{ ...this.options, files }, plugin]);
    await this.page.evaluate((json) => host.boot(...(JSON.parse(json) as [any, any])), all);
    if (layout) await this.finishLayout();
  }

  /** Quits without warning and starts again. Files, local storage and IndexedDB stay. */
  async reload(changes: Partial<BootOptions> = {}) {
    this.options = { ...this.options, secrets: {}, localStorage: {}, ...changes };
    await this.start({ ...(await this.files()), ...changes.files });
  }

  /**
   * By its id without the plugin's. Waits for the palette to offer it, as a command on a note goes
   * by the app's cache of properties, which lags a write.
   */
  run = (id: string) => this.page.evaluate((id) => host.run(id), id);
  /** The ids that the palette offers now. */
  commands = () => this.page.evaluate(() => host.app.commands.offered());
  open = (path: string, mode: Mode = "live") =>
    this.page.evaluate(([path, mode]) => host.open(path, mode), [path, mode]);
  /** Makes Reading view as tall as its note, so that no section is out of sight and dropped. */
  keepAllSections = () =>
    this.page.addStyleTag({ content: ".markdown-preview-view { height: auto !important }" });
  openSettings = () => this.page.evaluate(() => host.app.setting.open());
  openBase = (path: string) => this.page.evaluate((path) => host.openBase(path), path);
  openFileMenu = (...paths: string[]) => this.page.evaluate((all) => host.openFileMenu(all), paths);
  openEditorMenu = () => this.page.evaluate(() => host.openEditorMenu());
  /** What `obsidian task-annals:VERB WORDS` prints. */
  terminal = (verb: string, ...words: string[]) =>
    this.page.evaluate(
      ([verb, ...words]) => host.app.workspace.runInTerminal(`task-annals:${verb}`, words),
      [verb, ...words],
    ) as Promise<string>;
  /** What the list below a field or the caret offers. */
  suggestions = () => this.page.locator(".suggestion-container > *").allTextContents();
  /** The link of the last page preview. */
  previewed = () => this.page.evaluate(() => host.app.workspace.previews.at(-1));

  /** What is on the disk, which may lag the editor. */
  read = (path: string) => this.page.evaluate((path) => host.app.vault.disk.textOf(path), path);
  files = async (): Promise<Record<string, string>> =>
    JSON.parse(await this.page.evaluate(() => JSON.stringify(host.app.vault.disk.texts())));
  notes = () => this.page.evaluate(() => host.app.vault.getMarkdownFiles().map((f) => f.path));
  settings = async () => JSON.parse((await this.read(settingsPath)) ?? "null");
  /** As another program would. */
  write = (path: string, text: string) =>
    this.page.evaluate(([path, text]) => host.writeFromOutside(path, text), [path, text]);
  /** As the file explorer would, so links are rewritten. */
  rename = (from: string, to: string) =>
    this.page.evaluate(([from, to]) => host.rename(from, to), [from, to]);
  remove = (path: string) => this.page.evaluate((path) => host.remove(path), path);
  /** The paths read and written since the start. */
  diskLog = () => this.page.evaluate(() => host.app.vault.disk.log);

  /** The note in front, once it has finished opening. */
  activePath = () => this.page.evaluate(() => host.app.workspace.openedFile?.path);
  editorText = () => this.page.evaluate(() => host.editor().getValue());
  /** Focuses the editor, with the caret behind the first occurrence of the text. */
  placeCaret = (after: string) => this.page.evaluate((after) => host.placeCaret(after), after);
  /** The text of every notice since the start. */
  notices = () => this.page.evaluate(() => host.notices);
  disablePlugin = () => this.page.evaluate(() => host.disablePlugin());
  enablePlugin = () =>
    this.page.evaluate(() => host.enablePlugin(true).then(() => host.pluginStarted()));

  /** The page's clock stands still from now on, though its timers run. */
  stopClock = () => this.page.evaluate("{ const now = Date.now(); Date.now = () => now }");
  /** Puts the page's clock forward, as if a person had read for two seconds. */
  later = () => this.page.evaluate("{ const now = Date.now; Date.now = () => now() + 2000 }");
  /** Where the pointer is: a second tap at once, then the second click of a slow double click. */
  async clickAgain() {
    for (const clickCount of [1, 2]) {
      await this.page.mouse.down({ clickCount });
      await this.page.mouse.up({ clickCount });
      await this.later();
    }
  }

  /** The topmost dialog. */
  get dialog() {
    return this.page.locator(".modal").last();
  }
  get statusBar() {
    return this.page.locator(".status-bar");
  }
  /** The active view, in whichever mode. */
  get view() {
    return this.page.locator(".workspace-leaf.mod-active .view-content");
  }
  /** A button of the topmost dialog. */
  click = (name: string | RegExp) => this.dialog.getByRole("button", { name, exact: true }).click();
  /** A row of the topmost dialog, by its name. */
  setting = (name: string) =>
    this.dialog.locator(".setting-item", { has: this.page.getByText(name, { exact: true }) });

  /** Writes test-results/NAME-THEME-WIDTH.png. Below 500 pixels, the app is laid out as on a phone. */
  async screenshot(name: string, { theme = "light", width = 1100, height = 800 } = {}) {
    await this.page.setViewportSize({ width, height });
    await this.page.evaluate(([t, phone]) => host.setLook(t, phone), [theme, width < 500] as const);
    await this.page.screenshot({ path: `test-results/${name}-${theme}-${width}.png` });
  }

  /** Light, dark and phone width, when SCREENSHOTS is set. */
  async screenshots(name: string) {
    if (!process.env.SCREENSHOTS) return;
    await this.screenshot(name, { width: 390 });
    await this.screenshot(name, { theme: "dark" });
    await this.screenshot(name);
  }
}
