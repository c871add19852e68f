/** The diagrams that wait to come into sight, with their sources. */
const waiting = new WeakMap<Element, string>();
let work: Promise<unknown> | undefined;
let drawn = 0;
let watcher: IntersectionObserver | undefined;

/** Mermaid is 3 MB of script, so a test that scrolls to no diagram never loads it. */
export function drawDiagram(code: HTMLElement) {
  const el = createDiv("mermaid");
  code.parentElement!.replaceWith(el);
  waiting.set(el, code.textContent);
  watcher ??= new IntersectionObserver((seen) => {
    for (const { target, isIntersecting } of seen) if (isIntersecting) draw(target);
  });
  watcher.observe(el);
}

export async function diagramsDrawn() {
  if (!watcher) return;
  // What is in sight is known only after a frame.
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  await work;
}

function draw(el: Element) {
  watcher!.unobserve(el);
  // A diagram that Mermaid refuses is an uncaught error, which fails the test.
  work = (work ?? load()).then(async () => {
    const { svg } = await (window as any).mermaid.render(`diagram${drawn++}`, waiting.get(el));
    el.innerHTML = svg;
  });
}

async function load() {
  await new Promise((onload, onerror) =>
    document.head.append(Object.assign(createEl("script"), { src: "mermaid.js", onload, onerror })),
  );
  (window as any).mermaid.initialize({ startOnLoad: false, securityLevel: "strict" });
}
