/** Builds dist. `isBuilt` uses no library, because a production install has no build tools. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, gzipSync } from "node:zlib";
import { run } from "./child.js";
import { lockedPackages } from "./dependencies.js";
import { withLock } from "./lock.js";
import { commandOf, filesUnder, readJson, VITE_CONFIG } from "./project.js";
import { say, SetupError } from "./script.js";

const EMBED_CONFIG = "client/web/vite.embed.config.ts";
const ADMIN_CONFIG = "client/web/vite.admin.config.ts";
const SOURCE_FOLDERS = ["bin", "client", "scripts", "server", "shared"];
const SETTINGS = ["package.json", "tsconfig.json", "tsconfig.build.json"];
const STAMP = "dist/.build/stamp.json";
const OUTPUT = /^(admin|bin|client|server|shared|web)\//;
const UNEXPORTED_TYPES = /^(bin|client(?!\/sdk\/))\/.*\.d\.ts$/;
const WEB_TEXT = /^web\/.*\.(html|css|js|json|map|svg|txt|webmanifest|xml)$/;

/** Whether dist is whole, and was made from today's sources. @param {string} root */
export function isBuilt(root) {
  const stamp = readJson(join(root, STAMP));
  const exists = (/** @type {string} */ path) => fs.existsSync(join(root, "dist", path));
  return stamp?.sources === hashSources(root) && stamp.outputs.every(exists);
}

/** @param {string} root @param {{ ifStale: boolean, make?: typeof compile }} options */
export async function build(root, { ifStale, make = compile }) {
  await withLock(root, async () => {
    if (ifStale && isBuilt(root)) return;
    say("Building...");
    fs.writeFileSync(join(root, "dist/.build/.npmignore"), "*\n");
    // Hashed first, so that an edit made during the build leaves dist stale.
    const sources = hashSources(root);
    const staging = join(root, "dist/.build/staging");
    fs.rmSync(staging, { recursive: true, force: true });
    await make(root, staging);
    fs.rmSync(join(root, STAMP), { force: true });
    const outputs = moveOutputs(staging, join(root, "dist"));
    fs.writeFileSync(join(root, STAMP), JSON.stringify({ sources, outputs }));
  });
}

/** @param {string} root @param {string} staging */
async function compile(root, staging) {
  const tsc = [commandOf(root, "typescript", "tsc"), "-p", "tsconfig.build.json"];
  const vite = [commandOf(root, "vite"), "build", "-l", "warn", "--outDir"];
  // Under a test runner NODE_ENV is "test", for which Vite would make a development build.
  const options = { cwd: root, env: { ...process.env, NODE_ENV: "production" } };
  /** @type {(folder: string, config: string) => ReturnType<typeof run>} */
  const bundle = (folder, config) =>
    run(process.execPath, [...vite, join(staging, folder), "-c", config], options);
  const statuses = await Promise.all([
    run(process.execPath, [...tsc, "--outDir", staging], options),
    // The app's build empties the folder, so the embed's comes after it.
    bundle("web", VITE_CONFIG).then((status) => status || bundle("web", EMBED_CONFIG)),
    bundle("admin", ADMIN_CONFIG),
  ]);
  if (statuses.some((status) => status !== 0)) throw new SetupError("The build failed; see above.");
  fs.chmodSync(join(staging, "bin/battleship.js"), 0o755);
  for (const path of filesUnder(join(root, "server")).filter((each) => each.endsWith(".lua"))) {
    fs.cpSync(join(root, "server", path), join(staging, "server", path));
  }
  const texts = filesUnder(staging).filter((each) => WEB_TEXT.test(each));
  await Promise.all(texts.map((path) => precompress(join(staging, path))));
}

/** @param {string} path */
async function precompress(path) {
  const content = fs.readFileSync(path);
  fs.writeFileSync(`${path}.gz`, gzipSync(content, { level: 9 }));
  fs.writeFileSync(`${path}.br`, await promisify(brotliCompress)(content));
}

/** File by file, pages last: a server may be running. @param {string} staging @param {string} dist */
function moveOutputs(staging, dist) {
  const outputs = filesUnder(staging).filter((path) => !UNEXPORTED_TYPES.test(path));
  outputs.sort((a, b) => Number(a.includes(".html")) - Number(b.includes(".html")));
  for (const path of outputs) {
    fs.mkdirSync(dirname(join(dist, path)), { recursive: true });
    fs.renameSync(join(staging, path), join(dist, path));
  }
  const outdated = filesUnder(dist).filter((path) => OUTPUT.test(path) && !outputs.includes(path));
  for (const path of outdated) fs.rmSync(join(dist, path));
  return outputs;
}

/** Contents, because modification times do not survive a copy. @param {string} root */
function hashSources(root) {
  // Of the lock file only the versions count, because `npm prune` may rewrite the rest.
  const versions = lockedPackages(root).map(([path, { version }]) => `${path}@${version}`);
  const hash = createHash("sha256").update(versions.join());
  const sources = SOURCE_FOLDERS.flatMap((f) => filesUnder(join(root, f)).map((p) => `${f}/${p}`));
  for (const path of [...SETTINGS, ...sources].filter((each) => fs.existsSync(join(root, each)))) {
    hash.update(`\0${path}\0`).update(fs.readFileSync(join(root, path)));
  }
  return hash.digest("hex");
}
