/** Runs the built console games with redirected input. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { COMMAND } from "../../support/node-process.ts";

export const FIXTURES = fileURLToPath(new URL("../../fixtures/console", import.meta.url));

export function fixture(name) {
  return readFileSync(join(FIXTURES, name), "utf8");
}

export function run(args, input = "", { cwd = FIXTURES, env = {}, nodeArgs = [] } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeArgs, COMMAND, ...args], {
    input,
    cwd,
    env: { ...process.env, NO_COLOR: undefined, ...env },
    encoding: "utf8",
    timeout: 60_000,
  });
  return { status, stdout, stderr };
}

export function success(stdout) {
  return { status: 0, stdout, stderr: "" };
}

/** The same input in capitals, with extra spaces and CRLF. */
export function untidy(input) {
  return input.toUpperCase().replaceAll(" ", " \t ").replaceAll("\n", "  \r\n ").trimEnd();
}

const LOG_IMPORTS = `
  import { writeSync } from "node:fs";
  export function load(url, context, next) {
    writeSync(2, url + "\\n");
    return next(url, context);
  }`;

const asModule = (source) => `data:text/javascript,${encodeURIComponent(source)}`;

/** The URL of every module that a run imports. */
export function modulesLoadedBy(args) {
  const register = `import { register } from "node:module";
    register(${JSON.stringify(asModule(LOG_IMPORTS))});`;
  const { stderr } = run(args, "", { nodeArgs: ["--import", asModule(register)] });
  return stderr.trim().split("\n");
}

export const SERVER_CODE = /\/dist\/(server|client\/sdk)\/|\/node_modules\/(?!commander\/)/;
