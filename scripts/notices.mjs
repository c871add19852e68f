// The bundles hold other people's code, so their licence notices travel with them.
import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

/** At 11 KB it is given whole in the notices file only. */
const apache = "Licensed under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0";

/**
 * An esbuild plugin. It writes each bundled package's licence to `dist/<bundle>.notices.txt`.
 * The plugin's bundle also ends in a short form, because Obsidian downloads no such file.
 */
export const notices = (outfile) => ({
  name: "notices",
  setup(build) {
    const { platform } = build.initialOptions;
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      if (!metafile) return;
      const found = packageFolders(metafile).map(readPackage);
      const packages = [...new Map(found.map((one) => [one.title, one])).values()];
      mkdirSync("dist", { recursive: true });
      writeFileSync(join("dist", `${basename(outfile)}.notices.txt`), fullNotices(packages));
      if (platform !== "browser") return;
      appendFileSync(outfile, `/*!\n${shortNotices(packages).replaceAll("*/", "* /")}\n*/\n`);
    });
  },
});

/** Those of which some code is left in the bundle. */
function packageFolders({ outputs }) {
  const folders = Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(folders)].sort();
}

function readPackage(folder) {
  const read = (file) => readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim();
  const textOf = (pattern) =>
    readdirSync(folder)
      .filter((file) => pattern.test(file))
      .sort()
      .map(read)
      .join("\n\n");
  const { name, version, license } = JSON.parse(read("package.json"));
  const licence = textOf(/^(?:licen[cs]e|copying)/i);
  if (!licence) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  return { title: `${name} ${version}`, id: license, licence, notice: textOf(/^notice/i) };
}

function fullNotices(packages) {
  const parts = packages.map(({ title, licence, notice }) =>
    [`===== ${title} =====`, notice, licence].filter(Boolean).join("\n\n"),
  );
  return `${["Task Annals includes these packages.", ...parts].join("\n\n\n")}\n`;
}

/** Every copyright line, and each wording of a licence once. */
function shortNotices(packages) {
  const groups = new Map();
  for (const { title, id, licence, notice } of packages) {
    const { credits, terms } =
      id === "Apache-2.0" ? { ...split(notice || licence), terms: apache } : split(licence);
    const wording = terms.toLowerCase().replace(/\W/g, "");
    const group = groups.get(wording) ?? { terms, lines: [] };
    group.lines.push(`${title}: ${credits.join("; ")}`);
    groups.set(wording, group);
  }
  const parts = [...groups.values()].map(({ lines, terms }) => [...lines, terms].join("\n"));
  return ["Task Annals is under the MIT licence, and includes these packages.", ...parts].join(
    "\n\n",
  );
}

function split(licence) {
  const lines = licence.split("\n").map((line) => line.trim());
  const isCredit = (line) => /^(?:Copyright (?![[{])|https?:\S+$)/.test(line);
  const isHeading = (line) => /^\(?(?:The )?[\w -]{3,14} Licen[cs]e\)?(?: \(\w+\))?$/i.test(line);
  return {
    credits: lines.filter(isCredit),
    terms: lines.filter((line) => line && !isCredit(line) && !isHeading(line)).join(" "),
  };
}
