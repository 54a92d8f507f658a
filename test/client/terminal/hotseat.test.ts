import { expect, test } from "vitest";
import { fixture, modulesLoadedBy, run, SERVER_CODE, success, untidy } from "./console-game.ts";

const [input, output] = [fixture("hotseat-sample.in"), fixture("hotseat-sample.out")];

test("the transcript matches byte for byte, even when colour is forced", () => {
  expect(run(["hotseat"], input, { env: { FORCE_COLOR: "1" } })).toEqual(success(output));
});

test("capitals, extra spaces, CRLF and no last newline make no difference", () => {
  expect(run(["hotseat"], untidy(input))).toEqual(success(output));
});

test.each([
  [0, "Battleship Player1 (0 - Human, 1 - CPU, x - Exit): "],
  [1, "Please input 0 or 1, x - Exit : "],
  [4, "Orientation (0 - horizontal, 1 - vertical), x - Exit: "],
  [7, "Position of Carrier [XY], x - Exit : "],
  [8, "Error in [XY]! Please input again, x - Exit: "],
  [21, "Press Enter for Player2 to start ..."],
  [22, "Player2: Set your missile [XY], x - Exit : "],
])("x or the end of the input leaves after %i answers, at %j", (count, prompt) => {
  const answers = input
    .split(/(?<=\n)/)
    .slice(0, count)
    .join("");
  const untilPrompt = success(output.slice(0, output.indexOf(prompt) + prompt.length));
  expect(run(["hotseat"], `${answers}X\n0\n`)).toEqual(untilPrompt);
  expect(run(["hotseat"], answers)).toEqual(untilPrompt);
});

test("the CPU hides 17 cells of ships, which are never shown", () => {
  const shots = Array.from({ length: 100 }, (_, cell) => String(cell).padStart(2, "0"));
  const { status, stdout } = run(["hotseat"], ["1", "", ...shots].join("\n"));

  expect(status).toBe(0);
  expect(stdout).toMatch(/CPU, x - Exit\): Press Enter for Player2 to start \.\.\.\n{101} /);
  expect(stdout).not.toMatch(/^\d \|.*S/m);
  expect(stdout.match(/It's a hit!!/g)).toHaveLength(17);
  expect(stdout).toMatch(/You have hit all battleships!\n$/);
});

test("no server code is loaded", () => {
  const modules = modulesLoadedBy(["hotseat"]);
  expect(modules.join()).toContain("/hotseat/game.js");
  expect(modules.filter((url) => SERVER_CODE.test(url))).toEqual([]);
});
