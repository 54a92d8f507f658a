/** Finds the project's files, and the commands of its packages. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const VITE_CONFIG = "client/web/vite.config.ts";

/** The script behind a package's command. @param {string} root @param {string} name */
export function commandOf(root, name, command = name) {
  const { bin } = readJson(join(root, "node_modules", name, "package.json"));
  return join(root, "node_modules", name, typeof bin === "string" ? bin : bin[command]);
}

/** A file's JSON, or null if it is missing or cut short. @param {string} path */
export function readJson(path) {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return null;
  }
}

/** The files under a folder, sorted, as relative paths with slashes. @param {string} folder */
export function filesUnder(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile())
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
}
