// "npm install --global <git URL>" prepares its temporary clone with a second global install, which
// puts a link to the clone where the package belongs. npm then unpacks the package through that
// link and deletes the clone, leaving no command. So the link makes way for a real folder.
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
// npm sets this while it prepares a clone, and never for "npm link".
const isClone = "_PACOTE_NO_PREPARE_" in process.env;

if (isClone && prefix && name) {
  const home = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (linksHere(home)) {
    unlinkSync(home);
    mkdirSync(home);
  }
}

function linksHere(path) {
  try {
    return lstatSync(path).isSymbolicLink() && realpathSync(path) === realpathSync(".");
  } catch {
    return false;
  }
}
