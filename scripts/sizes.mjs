/** An esbuild plugin. It prints what each library and each folder of ours adds to the bundle. */
export const sizes = {
  name: "sizes",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      const bytes = new Map();
      const inputs = Object.values(metafile?.outputs ?? {}).flatMap(({ inputs }) =>
        Object.entries(inputs),
      );
      for (const [path, { bytesInOutput }] of inputs) {
        const library = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1];
        const parts = library ? [library, "all libraries"] : [path.split("/", 2).join("/"), "ours"];
        for (const part of parts) bytes.set(part, (bytes.get(part) ?? 0) + bytesInOutput);
      }
      const rows = [...bytes].sort(([, a], [, b]) => b - a).filter(([, size]) => size >= 5000);
      console.table(rows.map(([part, size]) => ({ part, KB: Math.round(size / 1000) })));
    });
  },
};
