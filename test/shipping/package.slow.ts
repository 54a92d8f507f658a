import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesUnder, ROOT } from "../../scripts/setup/project.js";
import { installAndUse } from "./installation.ts";
import { scratchFolder, succeed } from "./scratch.ts";

const NEEDED = [
  /^(LICENSE|README\.md|package\.json|docs\/[^/]+\.md|examples\/.+)$/,
  /^dist\/(bin|client|server|shared)\/.+\.(js|lua)$/,
  /^dist\/(client\/sdk|server|shared)\/.+\.d\.ts$/,
  /^dist\/(admin|web)\/.+(?<!\.map)$/,
];

test("what npm pack makes serves a game, imports with its types, and holds no more", async () => {
  const folder = scratchFolder();
  await succeed(["npm", "pack", "--ignore-scripts", "--pack-destination", folder], { cwd: ROOT });
  const project = await installAndUse(join(folder, readdirSync(folder)[0]));

  const files = filesUnder(join(project, "node_modules/battleship"));
  expect(files.filter((path) => !NEEDED.some((kind) => kind.test(path)))).toEqual([]);
});
