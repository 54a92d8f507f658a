import { spawnSync } from "node:child_process";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readFleetFile } from "../../../shared/fleet-files/read.ts";
import { COMMAND } from "../../support/node-process.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const folder = temporaryFolder(afterAll);

function run(...args) {
  const options = { cwd: folder, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [COMMAND, "check", ...args],
    options,
  );
  return { status, stdout, stderr };
}

function check(content, ...flags) {
  writeFileSync(join(folder, "fleet"), content);
  return run("fleet", ...flags);
}

function fleetOf(text, rules = {}) {
  const { ships, size } = readFleetFile(text, rules).value;
  return { ships, size };
}

test("how the file was read goes to standard error", () => {
  expect(check("My fleet\nCruiser,B7,H")).toMatchObject({
    status: 0,
    stderr: "Read as a list of ships; letters are columns; 1 title line.\n",
  });
});

test("a fleet is drawn, and the drawing is a file of the same fleet", () => {
  const list = "2\n0 0 E 3\n2 0 N 2\n";
  const { status, stdout } = check(list, "--size", "5");
  expect(status).toBe(0);
  expect(stdout.split("\n").slice(0, 5)).toEqual([
    "# 2 ships on a 5 by 5 board: 3, 2",
    "   A  B  C  D  E",
    "1  E  E  E  -  -",
    "2  F  -  -  -  -",
    "3  F  -  -  -  -",
  ]);
  expect(fleetOf(stdout)).toEqual(fleetOf(list, { size: 5 }));
});

test("touching ships are drawn with different letters, however many there are", () => {
  const list = Array.from(
    { length: 60 },
    (_, at) => `${Math.floor(at / 19) * 2} ${at % 19} S 2`,
  ).join("\n");
  expect(fleetOf(check(list, "--size", "30").stdout)).toEqual(fleetOf(list, { size: 30 }));
});

test("--json prints the protocol's form", () => {
  expect(JSON.parse(check("Carrier;E1;HL", "--json").stdout)).toEqual({
    ships: [{ row: 0, col: 0, direction: "E", length: 5 }],
  });
});

test("a fault is one line on standard error, with status 1", () => {
  expect(check("Carrier,A1,H\nCruiser,B1,V", "--json")).toEqual({
    status: 1,
    stdout: "",
    stderr: "fleet: line 2: the ship overlaps the ship of line 1 at B1\n",
  });
  expect(run("absent")).toMatchObject({ status: 1, stderr: expect.stringMatching(/no such file/) });
  expect(run(".")).toMatchObject({ status: 1, stderr: expect.stringMatching(/is a folder/) });
});

test("a file too large to hold in memory is refused for its size", () => {
  const path = join(folder, "huge");
  writeFileSync(path, "");
  truncateSync(path, 2 ** 33);
  expect(run(path)).toMatchObject({ status: 1, stderr: expect.stringMatching(/at most 64 KiB/) });
});

test("a bad size is a usage error", () => {
  expect(check("0 0 E 2", "--size", "4")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/5 to 100/),
  });
});
