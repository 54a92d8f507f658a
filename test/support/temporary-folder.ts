/** A folder outside the checkout. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** It is removed when the test ends, or with `afterAll` when the file's tests have. */
export function temporaryFolder(when = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), "battleship-"));
  when(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
