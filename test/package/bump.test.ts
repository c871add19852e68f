import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../support/command";

const checkout = resolve(import.meta.dirname, "../..");
const names = ["manifest.json", "versions.json", "package.json", "package-lock.json"];
const filesIn = (folder: string) =>
  names.map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));

function statedIn(folder: string) {
  const [manifest, versions, npmPackage, lock] = filesIn(folder);
  expect(versions[manifest.version]).toBe(manifest.minAppVersion);
  return [...new Set([manifest, npmPackage, lock, lock.packages[""]].map((one) => one.version))];
}

function project() {
  const folder = scratchFolder();
  for (const name of names) copyFileSync(join(checkout, name), join(folder, name));
  const bump = (wanted: string) =>
    spawnSync(process.execPath, [join(checkout, "scripts/bump.mjs"), wanted], {
      cwd: folder,
      encoding: "utf8",
    });
  return { folder, bump };
}

it("states one version in the checkout", () => {
  expect(statedIn(checkout)).toHaveLength(1);
});

it("moves every file to the new version, and keeps what older versions need", () => {
  const { folder, bump } = project();
  const [manifest, versions] = filesIn(folder);
  expect(bump("90.9.3").stdout).toContain("git tag -a 90.9.3");
  const raised = { ...manifest, version: "90.9.3", minAppVersion: "7.0.0" };
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(raised));
  expect(bump("minor").status).toBe(0);
  expect(statedIn(folder)).toEqual(["90.10.0"]);
  expect(filesIn(folder)[1]).toEqual({
    ...versions,
    "90.9.3": manifest.minAppVersion,
    "90.10.0": "7.0.0",
  });
});

it.each(["v91.0.0", "91.0.0-beta.1", "0.0.1", ""])("refuses %j, and changes nothing", (wanted) => {
  const { folder, bump } = project();
  expect(bump(wanted)).toMatchObject({ status: 2, stderr: expect.stringContaining("Give ") });
  expect(filesIn(folder)).toEqual(filesIn(checkout));
});
