/** A temporary folder with fake programs, so that no test of the scripts touches the machine. */
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { ROOT } from "../../scripts/setup/project.js";

const SOURCES = ["bin", "client", "scripts", "server", "shared"];
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.json", "tsconfig.build.json"];

/** Copies what a build needs from the checkout to `target`, and returns `target`. */
export function copyProject(target: string) {
  for (const path of [...SOURCES, ...SETTINGS, ".npmrc"]) {
    cpSync(join(ROOT, path), join(target, path), { recursive: true });
  }
  return target;
}

export function createSandbox() {
  const root = mkdtempSync(join(tmpdir(), "battleship-scripts-"));
  const said = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    said.mockRestore();
    rmSync(root, { recursive: true, force: true });
  });

  function write(path: string, content: string, mode = 0o644) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content, { mode });
    return join(root, path);
  }
  const read = (path: string) =>
    existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : null;

  return {
    root,
    write,
    read,
    /** A shell script that records its call in `calls()` and then runs `body`. */
    program(path: string, body = "") {
      const note = `[ "$1" = --version ] || echo "\${0##*/} $*" >> "${root}/calls"`;
      return write(path, `#!/bin/sh\n${note}\n${body}\n`, 0o755);
    },
    calls: () => read("calls")?.trim().split("\n") ?? [],
    said: () => said.mock.calls.map(([text]) => text).join(""),
    machine: (changes = {}) => ({
      env: { PATH: join(root, "bin") },
      platform: "linux" as const,
      usualFolders: [join(root, "usual")],
      isRoot: true,
      hasTerminal: false,
      ...changes,
    }),
  };
}
