import { cpSync, rmSync, utimesSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test, vi } from "vitest";
import { build, isBuilt } from "../../scripts/setup/dist.js";
import { createSandbox } from "./sandbox.ts";

/** A project whose build makes a file for each word of its one source file. */
function createProject() {
  const box = createSandbox();
  box.write("shared/source", "one two");
  const make = vi.fn(async (root, staging) => {
    for (const word of box.read("shared/source").split(" ")) {
      box.write(join(relative(root, staging), "shared", word), word);
    }
  });
  return { ...box, make, build: () => build(box.root, { ifStale: true, make }) };
}

test("a build is repeated only when a source has changed or an output has gone", async () => {
  const project = createProject();
  await project.build();
  await project.build();
  expect(project.make).toHaveBeenCalledTimes(1);

  rmSync(join(project.root, "dist/shared/one"));
  await project.build();
  expect(project.read("dist/shared/one")).toBe("one");

  project.write("dist/other", "kept");
  project.write("shared/source", "three");
  await project.build();
  const files = ["shared/one", "shared/three", "other"].map((path) => project.read(`dist/${path}`));
  expect(files).toEqual([null, "three", "kept"]);
});

test("builds that start together do the work once", async () => {
  const project = createProject();
  await Promise.all([project.build(), project.build(), project.build()]);

  expect(project.make).toHaveBeenCalledTimes(1);
});

test("a failed build leaves the last good one in place, and is tried again", async () => {
  const project = createProject();
  await project.build();
  project.write("shared/source", "three");
  project.make.mockRejectedValueOnce(new Error("broken"));

  await expect(project.build()).rejects.toThrow("broken");
  expect(project.read("dist/shared/one")).toBe("one");
  await project.build();
  expect(project.read("dist/shared/three")).toBe("three");
});

test("a killed build's lock expires", async () => {
  const project = createProject();
  const claim = "dist/.build/lock/killed";
  const elevenSecondsAgo = new Date(Date.now() - 11_000);
  utimesSync(project.write(claim, "held"), elevenSecondsAgo, elevenSecondsAgo);
  await project.build();

  expect([project.read(claim), project.said()]).toEqual([null, "Building...\n"]);
});

test("a build stays current when it is copied, and until a locked version changes", async () => {
  const [project, copy] = [createProject(), createSandbox()];
  const lock = (entry) => JSON.stringify({ packages: { "node_modules/vite": entry } });
  project.write("package-lock.json", lock({ version: "1.0.0" }));
  await project.build();
  cpSync(project.root, copy.root, { recursive: true });

  copy.write("package-lock.json", lock({ version: "1.0.0", peer: true }));
  expect(isBuilt(copy.root)).toBe(true);
  copy.write("package-lock.json", lock({ version: "1.0.1" }));
  expect(isBuilt(copy.root)).toBe(false);
});
