import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { statsLines } from "../../../client/terminal/stats.ts";
import { COMMAND } from "../../support/node-process.ts";
import { supervise } from "../../support/processes.ts";
import { fixture, modulesLoadedBy, run, SERVER_CODE, success, untidy } from "./console-game.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const folder = temporaryFolder(afterAll);

function runWithFleet(size, fleet, input = "") {
  writeFileSync(join(folder, "my fleet.txt"), fleet);
  return run(["solo", size, "./my fleet.txt"], input, { cwd: folder });
}

/** The first line of the answer to each line of input. */
function answersTo(...lines) {
  const { stdout } = run(["solo", "10", "input-2.1"], lines.join("\n"));
  return stdout.match(/(?<=^> ).+/gm);
}

describe.each([
  ["solo-sample", ["solo", "11", "input-2.2"]],
  ["solo-win", ["solo", "10", "input-2.1"]],
])("the transcript %s", (name, args) => {
  const [input, output] = [fixture(`${name}.in`), fixture(`${name}.out`)];

  test("matches byte for byte, even when colour is forced", () => {
    expect(run(args, input, { env: { FORCE_COLOR: "1" } })).toEqual(success(output));
  });

  test("is the same with capitals, extra spaces, CRLF and no last newline", () => {
    expect(run(args, untidy(input))).toEqual(success(output));
  });
});

describe("a start-up error is one line", () => {
  const usage = "Usage: battleship solo N [config-file]";

  test.each([
    [[], usage],
    [["10", "input-2.1", "more"], usage],
    [["ten"], usage],
    [["7.5"], usage],
    [["1e1"], usage],
    [["--size"], usage],
    [["4"], "Board must be at least 5 by 5."],
    [["-7"], "Board must be at least 5 by 5."],
    [["-7", "absent"], "Board must be at least 5 by 5."],
    [["101"], "Board must be at most 100 by 100."],
  ])("solo %j: %s", (args, message) => {
    expect(run(["solo", ...args])).toEqual({ status: 2, stdout: "", stderr: `${message}\n` });
  });

  test.each(["absent.txt", "."])("the file %s cannot be opened", (file) => {
    const stderr = `Cannot open file ${file}.\n`;
    expect(run(["solo", "10", file])).toEqual({ status: 1, stdout: "", stderr });
  });

  const count = "Incorrect number of ships in file ./my fleet.txt.";
  const length = "Illegal ship size in file ./my fleet.txt.";
  const place = "Overlapping or out-of-bounds ships in file ./my fleet.txt.";
  const corrupted = "File ./my fleet.txt has corrupted contents.";

  test.each([
    ["0\n", count],
    ["-1\n0 0 E 2\n", count],
    ["2\n0 0 E 2\n", count],
    ["1\n0 0 E 2\n1 0 E 2\n", count],
    ["1\n0 0 E 1\n", length],
    ["1\n0 0 E 6\n", length],
    ["2\n0 0 E 3\n0 1 S 2\n", place],
    ["1\n0 8 E 3\n", place],
    ["1\n-1 0 S 3\n", place],
    ["", corrupted],
    ["2\n0 0 E 2\n1 0", corrupted],
    ["1\n0 0 Q 2\n", corrupted],
  ])("the file %j: %s", (fleet, message) => {
    expect(runWithFleet("10", fleet)).toEqual({ status: 1, stdout: "", stderr: `${message}\n` });
  });
});

test("a shot that is refused is not counted", () => {
  const shots = ["-1 0", "0 10", "1.0 1", "0x1 1", "1e0 1"].map((cell) => `fire ${cell}`);
  expect(answersTo(...shots, "stats")).toEqual([
    ...shots.map(() => "Illegal coordinates."),
    "Number of missiles fired: 0",
  ]);
});

test("each command checks its arguments, and no other word is a command", () => {
  const wrong = ["view", "view board now", "fire 1", "fire 1 2 3", "stats 1", "help me"];
  expect(answersTo(...wrong, "constructor")).toEqual([
    ...wrong.map(() => "Wrong number of arguments."),
    "Illegal command.",
  ]);
});

test("a line of megabytes gets the answer that a short one would", () => {
  const long = (text) => text.repeat(2_000_000);
  expect(
    answersTo(long("z"), `fire${long(" ")}2 2`, `fire ${long("9")} 2`, `fire${long(" 1")}`),
  ).toEqual(["Illegal command.", "Hit!", "Illegal coordinates.", "Wrong number of arguments."]);
});

test.each([
  [1, 1, "100.0"],
  [0, 7, "0.0"],
  [1, 8, "12.5"],
  [1, 3, "33.33333333"],
  [1, 10_000, "0.01"],
])("%i hits in %i shots is a ratio of %s", (hits, fired, ratio) => {
  expect(statsLines({ fired, hits, sunk: 0 })[1]).toBe(`Hit ratio: ${ratio}%`);
});

test("the default fleet fits on a 5 by 5 board", () => {
  const letters = run(["solo", "5"], "view ships\n").stdout.match(/[A-D]/g);
  expect(letters.sort().join("")).toBe("AAAAABBBBCCCDDDD");
});

test("the output of view ships is a fleet file", () => {
  const shown = run(["solo", "11", "input-2.2"], "view ships\n").stdout;
  expect(runWithFleet("11", shown.split("> ")[1], "view ships\n")).toEqual(success(shown));
});

test("a game that fires at every cell of a 100 by 100 board ends in a win", async () => {
  const file = join(folder, "corner.txt");
  writeFileSync(file, "1\n99 98 E 2\n");
  const child = spawn(process.execPath, [COMMAND, "solo", "100", file]);
  for (let cell = 0; cell < 10_000; cell++) {
    child.stdin.write(`fire ${Math.floor(cell / 100)} ${cell % 100}\n`);
  }
  let tail = "";
  child.stdout.on("data", (chunk) => (tail = tail.slice(-1000) + chunk.subarray(-1000)));

  expect(await once(child, "close")).toEqual([0, null]);
  expect(tail.split("\n").slice(-5)).toEqual([
    `99 ${"O  ".repeat(98)}X  X`,
    "Number of missiles fired: 10000",
    "Hit ratio: 0.02%",
    "Number of ships sunk: 1",
    "",
  ]);
});

test("the game ends quietly when its reader goes, though the input stays open", async () => {
  const child = spawn(process.execPath, [COMMAND, "solo", "10"]);
  const game = supervise(child);
  await game.waitFor(/> $/);
  const before = game.output();
  child.stdout.destroy();
  child.stdin.write("view board\n");

  expect(await game.exited).toBe(0);
  expect(game.output()).toBe(before);
});

test("no server code is loaded, and the file reader only for a file", () => {
  const [withFile, without] = [["10", "input-2.1"], ["10"]].map((args) =>
    modulesLoadedBy(["solo", ...args]),
  );
  expect(withFile.join()).toContain("/fleet-files/");
  expect(without.join()).not.toContain("/fleet-files/");
  const readerLibrary =
    /node_modules\/(papaparse|encoding-japanese|@exodus\/bytes|@humanwhocodes\/momoa)\//;
  const others = [...withFile.filter((url) => !readerLibrary.test(url)), ...without];
  expect(others.filter((url) => SERVER_CODE.test(url))).toEqual([]);
});
