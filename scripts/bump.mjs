// Sets the version in every file that states it: "npm run bump -- 1.2.0", or patch, minor or major.
import { readFileSync, writeFileSync } from "node:fs";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));
const numbersOf = (version) => version.split(".").map(Number);

function nextVersion(current, wanted = "") {
  const step = ["major", "minor", "patch"].indexOf(wanted);
  if (step >= 0) {
    return numbersOf(current)
      .map((number, place) => (place < step ? number : place === step ? number + 1 : 0))
      .join(".");
  }
  if (!/^(?:0|[1-9]\d*)(?:\.(?:0|[1-9]\d*)){2}$/.test(wanted)) {
    throw new Error(
      'Give patch, minor, major or a version such as 1.2.0. Obsidian takes no "v" and no suffix.',
    );
  }
  if (wanted.localeCompare(current, "en", { numeric: true }) <= 0)
    throw new Error(`The version is ${current} already. Give a higher one.`);
  return wanted;
}

try {
  const names = ["manifest.json", "versions.json", "package.json", "package-lock.json"];
  const files = names.map(read);
  const [manifest, versions, npmPackage, lock] = files;
  const version = nextVersion(manifest.version, process.argv[2]);
  for (const entry of [manifest, npmPackage, lock, lock.packages[""]]) entry.version = version;
  versions[version] = manifest.minAppVersion;
  names.forEach((name, at) => writeFileSync(name, `${JSON.stringify(files[at], null, 2)}\n`));
  console.log(`The version is now ${version}. To release it:
  node scripts/record-release.mjs
  git add test/promises/stored ${names.join(" ")}
  git commit -m "Release ${version}"
  git tag -a ${version} -m ${version}
  git push --follow-tags`);
} catch (error) {
  console.error(`${error.message} Nothing was changed.`);
  process.exitCode = 2;
}
