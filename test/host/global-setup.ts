import type { TestProject } from "vitest/node";
import { findBrowser } from "./find-browser";
import { buildSite } from "./site";

export default async function setup(project: TestProject) {
  project.provide("host", { browser: findBrowser(), ...(await buildSite()) });
}
