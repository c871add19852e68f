/** Rough stand-ins for the app's icons. Any other name gets a ring. */
const drawings: Record<string, string> = {
  x: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  check: "M5 13l4 4L19 7",
  "chevron-right": "M9 6l6 6-6 6",
  "chevron-left": "M15 6l-6 6 6 6",
  "chevron-down": "M6 9l6 6 6-6",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  "trash-2": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  "alert-triangle": "M12 3l10 18H2zM12 10v5M12 18v.1",
  "refresh-cw": "M20 12a8 8 0 1 1-3-6l3 3M20 3v6h-6",
};

export function setIcon(el: HTMLElement, name: string) {
  const path = drawings[name] ?? "M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0";
  el.innerHTML = `<svg class="svg-icon lucide-${name}" viewBox="0 0 24 24"><path d="${path}"/></svg>`;
}

export function setTooltip(el: HTMLElement, text: string) {
  el.setAttribute("aria-label", text);
}
