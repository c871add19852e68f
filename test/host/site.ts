import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import type { BrowserContext } from "playwright-core";
import { callBridge } from "./bridges";

export const origin = "https://app.test/";
const mermaid = "node_modules/mermaid/dist/mermaid.min.js";

export interface Site {
  script: string;
  theme: string;
}

/** The app's page. Run it from the root of the checkout. */
export async function buildSite(): Promise<Site> {
  const { outputFiles } = await build({
    entryPoints: ["test/host/app/boot.ts"],
    bundle: true,
    write: false,
    target: "es2022",
  });
  const theme = "test/host/theme";
  const sheets = readdirSync(theme).map((name) => readFileSync(join(theme, name), "utf8"));
  return { script: outputFiles[0].text, theme: sheets.join("\n") };
}

/** Serves the page at `origin`, and nothing else. */
export async function serveSite(context: BrowserContext, { script, theme }: Site) {
  await context.exposeFunction("bridge", callBridge);
  const served = {
    [origin]: `<!doctype html><meta charset="utf-8"><style>${theme}</style><body><script src="host.js"></script>`,
    [`${origin}host.js`]: script,
  };
  await context.route("**", async (route) => {
    const url = route.request().url();
    if (url === `${origin}mermaid.js`) return route.fulfill({ path: mermaid });
    if (url === `${origin}bridge`) {
      const [name, args] = route.request().postDataJSON();
      return route.fulfill({ json: await callBridge(name, args) });
    }
    const contentType = url === origin ? "text/html" : "text/javascript";
    return url in served ? route.fulfill({ body: served[url], contentType }) : route.abort();
  });
}
