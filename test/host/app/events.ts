import type { Debouncer, EventRef } from "obsidian";

export class Events {
  refs = new Set<any>();

  on(name: string, callback: (...data: any[]) => unknown, context?: unknown): EventRef {
    const ref = { owner: this, name, callback, context };
    this.refs.add(ref);
    return ref;
  }
  off(name: string, callback: (...data: unknown[]) => unknown) {
    for (const ref of this.refs)
      if (ref.name === name && ref.callback === callback) this.offref(ref);
  }
  offref(ref: EventRef) {
    this.refs.delete(ref);
  }
  trigger(name: string, ...data: unknown[]) {
    for (const ref of [...this.refs]) if (ref.name === name) ref.callback.apply(ref.context, data);
  }
}

/** What each `onload` gave. The app waits for a plugin's, though `load` gives nothing. */
export const loadings = new WeakMap<Component, unknown>();

export class Component {
  #loaded = false;
  #children: Component[] = [];
  #cleanups: (() => unknown)[] = [];

  onload() {}
  onunload() {}
  load() {
    if (this.#loaded) return;
    this.#loaded = true;
    loadings.set(this, this.onload());
    for (const child of [...this.#children]) child.load();
  }
  unload() {
    if (!this.#loaded) return;
    this.#loaded = false;
    while (this.#children.length) this.#children.pop()!.unload();
    while (this.#cleanups.length) this.#cleanups.pop()!();
    this.onunload();
  }
  addChild<T extends Component>(child: T) {
    this.#children.push(child);
    if (this.#loaded) child.load();
    return child;
  }
  removeChild<T extends Component>(child: T) {
    this.#children = this.#children.filter((other) => other !== child);
    child.unload();
    return child;
  }
  register(cleanup: () => unknown) {
    this.#cleanups.push(cleanup);
  }
  registerEvent(ref: EventRef) {
    this.register(() => (ref as { owner: Events }).owner.offref(ref));
  }
  registerDomEvent<K extends keyof HTMLElementEventMap>(
    target: HTMLElement,
    type: K,
    listener: (this: HTMLElement, event: HTMLElementEventMap[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ) {
    target.addEventListener(type, listener, options);
    this.register(() => target.removeEventListener(type, listener, options));
  }
  registerInterval(id: number) {
    this.register(() => clearInterval(id));
    return id;
  }
}

export function debounce<T extends unknown[], V>(
  callback: (...args: [...T]) => V,
  timeout = 0,
  resetTimer = false,
): Debouncer<T, V> {
  let timer: any;
  let latest: [...T];
  const debounced = (...args: [...T]) => {
    latest = args;
    if (resetTimer) debounced.cancel();
    timer ??= setTimeout(debounced.run, timeout);
    return debounced;
  };
  debounced.cancel = () => {
    clearTimeout(timer);
    timer = undefined;
    return debounced;
  };
  debounced.run = () => {
    if (timer === undefined) return undefined;
    debounced.cancel();
    return callback(...latest);
  };
  return debounced;
}
