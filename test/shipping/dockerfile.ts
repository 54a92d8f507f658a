/**
 * Follows the Dockerfile without Docker: each stage is a folder, and this machine stands in for the
 * base image. It fails on any instruction that it does not know.
 */
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "../../scripts/setup/project.js";
import { launch, scratchFolder, succeed } from "./scratch.ts";

function linesOf(file) {
  const text = readFileSync(join(ROOT, file), "utf8").replaceAll("\\\n", " ");
  return text.split("\n").filter((line) => line.trim() && !line.startsWith("#"));
}

function copyContext() {
  const [first, ...kept] = linesOf(".dockerignore");
  if (first !== "*" || !kept.every((line) => /^![\w./-]+$/.test(line))) {
    throw new Error(".dockerignore must leave out everything, and then name plain paths.");
  }
  const context = scratchFolder();
  for (const path of kept.map((line) => line.slice(1))) {
    cpSync(join(ROOT, path), join(context, path), { recursive: true });
  }
  // As in a checkout that was made with umask 077.
  for (const path of readdirSync(context, { recursive: true }).map((p) => join(context, p))) {
    chmodSync(path, statSync(path).mode & 0o700);
  }
  return context;
}

/** Runs every stage, and returns the last. */
export async function buildImage() {
  const [context, stages] = [copyContext(), new Map()];
  let stage;
  const instructions = {
    FROM(text) {
      stage = { root: scratchFolder(), env: {} };
      stages.set(text.split(" AS ")[1], stage);
    },
    WORKDIR: (path) => mkdirSync((stage.cwd = join(stage.root, path)), { recursive: true }),
    ENV: (text) =>
      Object.assign(stage.env, Object.fromEntries(text.split(" ").map((v) => v.split("=")))),
    COPY(text) {
      const [, from, paths] = /^(?:--from=(\S+) )?(.+)$/.exec(text);
      const sources = paths.split(" ");
      const target = join(stage.cwd, sources.pop());
      for (const source of sources.map((p) => join(from ? stages.get(from).root : context, p))) {
        const name = statSync(source).isDirectory() ? "" : basename(source);
        cpSync(source, join(target, name), { recursive: true, verbatimSymlinks: true });
      }
    },
    RUN: (line) =>
      succeed(["sh", "-c", line], { cwd: stage.cwd, env: { NODE_ENV: undefined, ...stage.env } }),
    USER: (text) => ([stage.uid, stage.gid] = text.split(":").map(Number)),
    EXPOSE: (port) => (stage.port = Number(port)),
    HEALTHCHECK: (text) => (stage.healthCheck = JSON.parse(text.split(" CMD ")[1])),
    ENTRYPOINT: (text) => (stage.entryPoint = JSON.parse(text)),
  };
  for (const line of linesOf("Dockerfile")) {
    const [, name, text] = /^(\w+) (.+)$/.exec(line);
    if (!instructions[name]) throw new Error(`Cannot follow: ${line}`);
    await instructions[name](text);
  }
  return stage;
}

/** Only root can become the image's user. */
export function runIn({ root, cwd, env, uid, gid }, command, settings) {
  const user = process.getuid() === 0 ? { uid, gid } : {};
  const inStage = command.map((word) => (word.startsWith("/") ? join(root, word) : word));
  return launch(inStage, { cwd, env: { ...env, ...settings }, ...user });
}
