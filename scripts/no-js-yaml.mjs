// gray-matter loads js-yaml as its default engine. We always pass our own, so main.js does without.
function unused() {
  throw new Error("gray-matter was called without a YAML engine.");
}

export { unused as safeLoad, unused as safeDump };
