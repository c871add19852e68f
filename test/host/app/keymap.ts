export class Scope {
  #handlers: any[] = [];

  constructor(private parent?: Scope) {}

  register(modifiers: string[] | null, key: string | null, func: any) {
    const handler = { modifiers, key, func };
    this.#handlers.push(handler);
    return handler;
  }
  unregister(handler: unknown) {
    this.#handlers = this.#handlers.filter((other) => other !== handler);
  }
  handle(event: KeyboardEvent) {
    const held = ["Alt", "Ctrl", "Meta", "Shift"].filter((key) => event[`${key.toLowerCase()}Key`]);
    const handler = this.#handlers.find(
      ({ modifiers, key }) =>
        (key === null || key.toLowerCase() === event.key.toLowerCase()) &&
        (modifiers === null ||
          String(modifiers.map((name) => name.replace("Mod", "Ctrl")).sort()) === String(held)),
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
  static isModEvent(event?: MouseEvent) {
    return event?.ctrlKey || event?.button === 1 ? "tab" : false;
  }
  pushScope(scope: Scope) {
    this.#scopes.push(scope);
  }
  popScope(scope: Scope) {
    this.#scopes = this.#scopes.filter((other) => other !== scope);
  }
}
