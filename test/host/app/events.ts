export class Events {
  refs = new Set<any>();

  on(name: string, callback: (...data: any[]) => unknown, context?: unknown) {
    const ref = { owner: this, name, callback, context };
    this.refs.add(ref);
    return ref;
  }
  off(name: string, callback: unknown) {
    for (const ref of this.refs)
      if (ref.name === name && ref.callback === callback) this.offref(ref);
  }
  offref(ref: unknown) {
    this.refs.delete(ref);
  }
  trigger(name: string, ...data: unknown[]) {
    for (const ref of [...this.refs]) if (ref.name === name) ref.callback.apply(ref.context, data);
  }
}

export class Component {
  #loaded = false;
  #children: Component[] = [];
  #cleanups: (() => unknown)[] = [];

  onload(): unknown {
    return undefined;
  }
  onunload() {}
  load() {
    if (this.#loaded) return undefined;
    this.#loaded = true;
    const loading = this.onload();
    for (const child of [...this.#children]) child.load();
    return loading;
  }
  unload() {
    if (!this.#loaded) return;
    this.#loaded = false;
    while (this.#children.length) this.#children.pop().unload();
    while (this.#cleanups.length) this.#cleanups.pop()();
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
  registerEvent(ref: any) {
    this.register(() => ref.owner.offref(ref));
  }
  registerDomEvent(target: EventTarget, type: string, listener: any, options?: any) {
    target.addEventListener(type, listener, options);
    this.register(() => target.removeEventListener(type, listener, options));
  }
  registerInterval(id: number) {
    this.register(() => clearInterval(id));
    return id;
  }
}

export function debounce(callback: (...args: any[]) => unknown, timeout = 0, resetTimer = false) {
  let timer: any;
  let latest: unknown[] = [];
  const debounced = (...args: unknown[]) => {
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
