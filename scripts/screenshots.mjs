// Takes the README's pictures anew: "npm run screenshots".
import esbuild from "esbuild";

const outfile = "test-results/screenshots.mjs";
await esbuild.build({
  entryPoints: ["test/docs/screenshots.ts"],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
await import(`../${outfile}`);
