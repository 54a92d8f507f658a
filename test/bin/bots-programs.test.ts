/** `battleship bots --program`, with real programs. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare } from "../../client/terminal/bots/ranking.ts";
import { estimateMean } from "../../client/terminal/bots/summary.ts";
import { cellsOf } from "../../shared/game/ship.ts";
import { newUser } from "../client/terminal/online-shell.ts";
import {
  expectGone,
  NODE_EXAMPLE,
  onFire,
  pidsIn,
  PYTHON_EXAMPLE,
  START_CHILDREN,
} from "../client/terminal/programs.ts";

async function contest(programs, flags, user = newUser()) {
  const given = programs.flatMap((program) => ["--program", program]);
  const { status, output } = await user.run(["bots", "--json", ...flags.split(" "), ...given]);
  return { status, output, ...JSON.parse(/\{"preset".*/.exec(output)[0]) };
}

test("both examples are ranked among the levels, and equal programs meet equal fleets", async () => {
  const twin = `${NODE_EXAMPLE} twin`;
  const { status, results, comparisons } = await contest(
    [PYTHON_EXAMPLE, NODE_EXAMPLE, twin],
    "--games 20 --seed 1 --shooters easy,medium",
  );
  expect(status).toBe(0);
  const means = results.map(({ mean }) => mean);
  expect(means).toEqual(means.toSorted((a, b) => a - b));
  expect(means).toHaveLength(5);
  expect(results.find(({ shooter }) => shooter === PYTHON_EXAMPLE).mean).toBeLessThan(70);
  const against = (name) =>
    comparisons.find(({ program, against }) => program === NODE_EXAMPLE && against === name);
  expect(against(twin)).toMatchObject({ mean: 0, interval: [0, 0], verdict: "too close to call" });
  expect(against("easy").verdict).toBe("better");
  expect(comparisons).toHaveLength(9);
});

test.each([
  "--preset sea-battle",
  "--preset hunt --size 5",
  "--size 6 --ships 3,2,1 --no-touching --turn-rule salvo",
])("both examples play under %s", async (rules) => {
  const run = await contest([PYTHON_EXAMPLE, NODE_EXAMPLE], `--games 2 --shooters easy ${rules}`);
  expect(run).toMatchObject({ status: 0, forfeits: [], results: { length: 3 } });
});

test("a program is told the rules, its shots and what it has sunk, and no secret", async () => {
  const secrets = {
    BATTLESHIP_TOKEN: "hush1",
    LOAD_TOKEN: "hush2",
    CACHE: "redis://:hush3@cache",
    MY_API_KEY: "hush4",
    HEADER: "Bearer hush1",
  };
  const user = newUser({ ...secrets, BOT_STYLE: "bold" });
  const spy = `env > env.txt; tee requests.txt | ${PYTHON_EXAMPLE}`;
  await contest([spy], "--games 2 --shooters easy --preset salvo --seed 1", user);
  const read = (file) => readFileSync(join(user.folder, file), "utf8");
  expect(read("env.txt")).toContain("BOT_STYLE=bold");
  expect(read("env.txt")).not.toContain("hush");

  const [place, first, ...rest] = read("requests.txt")
    .split("\n")
    .slice(0, -2)
    .map((line) => JSON.parse(line));
  expect(place).toEqual({ type: "place", rules: expect.objectContaining({ turnRule: "salvo" }) });
  expect(first).toEqual({
    type: "fire",
    size: 10,
    lengths: [5, 4, 3, 3, 2],
    shotsDue: 5,
    shots: [],
    sunk: [],
  });
  const late = rest.filter(({ sunk }) => sunk?.length > 0);
  expect(late.length).toBeGreaterThan(0);
  for (const { shots, sunk } of late) {
    const hits = shots
      .filter(({ result }) => result !== "miss")
      .map(({ row, col }) => ({ row, col }));
    expect(hits).toEqual(expect.arrayContaining(sunk.flatMap(cellsOf)));
  }
});

test("each fault forfeits with its cause, as plain text, and the others are still ranked", async () => {
  const answer = (text) => `printf '%s\\n' '${text}'; sleep 100`;
  const firstCell = '{"cells":[{"row":0,"col":0}]}';
  const faults = [
    ["./no-such-bot", /could not start: the command was not found/],
    ["/", /could not start: its file cannot be executed/],
    [onFire("printf '\\033[2Joops' >&2; exit 3"), /crashed, with exit status 3/],
    [onFire("kill -s KILL $$"), /crashed, with the signal SIGKILL/],
    [onFire("sleep 100 & exit 0"), /exited before the game was over/],
    [onFire("printf '{}'; sleep 100"), /too slow: no answer came in 1 s/],
    ["yes", /flooded its output, with more than one line/],
    ["cat /dev/zero", /flooded its output, with over 256 KiB/],
    ["yes >&2", /flooded its error stream, with over 64 KiB/],
    ["printf '\\033[2Jhello\\n'; sleep 100", /"place" is not JSON: '\uFFFD\[2Jhello'/],
    [answer("null"), /"place" is not valid/],
    [answer('{"random":false}'), /either "ships" or "random"/],
    [answer('{"ships":[{"row":0,"col":9,"direction":"E","length":5}]}'), /illegal fleet. Ship 1/],
    [onFire(answer('{"cells":[{"row":"0","col":0}]}')), /"fire" is not valid.*cells\.0\.row/],
    [onFire(answer('{"cells":[{"row":0,"col":10}]}')), /row 0, col 10 is off the 10 by 10 board/],
    [onFire(answer('{"cells":[]}')), /number of cells was 0, and shotsDue was 1/],
    [onFire(`echo '${firstCell}'; read r; ${answer(firstCell)}`), /already fired at row 0, col 0/],
  ];
  const { status, output, results, forfeits } = await contest(
    faults.map(([program]) => program),
    "--games 2 --move-seconds 1 --shooters easy",
  );
  expect(forfeits.map(({ cause }) => cause)).toEqual(
    faults.map(([, cause]) => expect.stringMatching(cause)),
  );
  expect([status, results.map(({ shooter }) => shooter)]).toEqual([1, ["easy"]]);
  expect(output).toContain("yes forfeits in game 1 against uniform, and is not ranked. It flooded");
  expect(output).toContain("[program] \uFFFD[2Joops\n");
  expect(output.match(/^\[program\] y$/gm)).toHaveLength(50);
  expect(output).not.toContain("\x1b");
});

test.each(["SIGINT", "SIGTERM", "SIGKILL"])("%s leaves no process behind", async (signal) => {
  const shell = newUser().start("bots", "--move-seconds", "100", "--program", START_CHILDREN);
  await shell.waitFor(/pids .* end/);
  const pids = pidsIn(shell.output());
  expect(await shell.kill(signal)).toBe(signal);
  // After SIGKILL only the process group can be found.
  if (signal === "SIGKILL") process.kill(Number(pids.pop()), "SIGKILL");
  await expectGone(pids);
});

test("intervals use Student's t, and comparisons are paired", () => {
  const near = (...values) => values.map((value) => expect.closeTo(value, 2));
  // t is 12.706 for one degree of freedom, and 2.262 for nine.
  expect(estimateMean([1, 3]).interval).toEqual(near(-10.706, 14.706));
  expect(estimateMean([-3, 3, -3, 3, -3, 3, -3, 3, -3, 3]).interval).toEqual(near(-2.262, 2.262));
  const run = (shooter, isProgram, counts) => ({
    shooter,
    isProgram,
    hider: "uniform",
    outcomes: counts.map((shots) => ({ shots })),
  });
  expect(compare([run("easy", false, [20, 50, 80]), run("mine", true, [22, 52, 82])])).toEqual([
    {
      program: "mine",
      against: "easy",
      hider: "uniform",
      mean: 2,
      interval: [2, 2],
      verdict: "worse",
    },
  ]);
});
