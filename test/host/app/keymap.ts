import type {
  KeymapEventHandler,
  KeymapEventListener,
  Modifier,
  PaneType,
  UserEvent,
} from "obsidian";

export class Scope {
  #handlers: any[] = [];

  constructor(private parent?: Scope) {}

  register(
    modifiers: Modifier[] | null,
    key: string | null,
    func: KeymapEventListener,
  ): KeymapEventHandler {
    const handler = {
      scope: this,
      modifiers:
        modifiers
          ?.map((name) => name.replace("Mod", "Ctrl"))
          .sort()
          .join() ?? null,
      key,
      func,
    };
    this.#handlers.push(handler);
    return handler;
  }
  unregister(handler: KeymapEventHandler) {
    this.#handlers = this.#handlers.filter((other) => other !== handler);
  }
  handle(event: KeyboardEvent): void {
    const held = ["Alt", "Ctrl", "Meta", "Shift"].filter((key) =>
      event.getModifierState(key.replace("Ctrl", "Control")),
    );
    const handler = this.#handlers.find(
      ({ modifiers, key }) =>
        (key === null || key.toLowerCase() === event.key.toLowerCase()) &&
        (modifiers === null || modifiers === String(held)),
    );
    if (!handler) return this.parent?.handle(event);
    if (handler.func(event, { key: event.key, modifiers: String(held) }) !== false) return;
    event.preventDefault();
    event.stopPropagation();
  }
}

export class Keymap {
  #scopes: Scope[] = [];

  constructor(fallback: () => Scope | undefined) {
    addEventListener(
      "keydown",
      (event) => (this.#scopes.at(-1) ?? fallback())?.handle(event),
      true,
    );
  }
  static isModEvent(event?: UserEvent | null): PaneType | boolean {
    return event?.ctrlKey || (event as MouseEvent | null)?.button === 1 ? "tab" : false;
  }
  pushScope(scope: Scope) {
    this.#scopes.push(scope);
  }
  popScope(scope: Scope) {
    this.#scopes = this.#scopes.filter((other) => other !== scope);
  }
}
