/** `battleship load`: plays many games at once against a server, and measures it. */
import { InvalidArgumentError, Option, type Command } from "commander";
import type { LoadOptions } from "../../client/load/plan.ts";
import { flagOf, THRESHOLDS } from "../../client/load/results/thresholds.ts";
import { FLAGS } from "../../server/ops/flags.ts";
import { VERSION } from "../../server/ops/version.ts";
import { PRESETS } from "../../shared/game/rules.ts";

const EXAMPLES = `
Examples:
  battleship load
  battleship load --rooms 400 --think-ms 0 --report load.html
  battleship load https://ships.example.com --load-token TOKEN --rooms 2000 --max-p99 100
  battleship load http://node-1:3000 http://node-2:3000 --drop 0.1 --json
  battleship load --scenario examples/load/evening.json --report evening.html
  battleship load --find-limit --think-ms 2000 --max-p99 100
  battleship load --compare last-week.json --max-regression 25`;

/** A scenario gives these itself. A search for the limit still takes its start and its steps' length. */
const WORKLOAD = ["spectators", "thinkMs", "preset"];
const COURSE = ["rooms", "duration"];
/** A search runs many tests. */
const SECONDS_OF_A_STEP = 15;

export function add(program: Command): void {
  const presets = Object.keys(PRESETS);
  const command = program
    .command("load")
    .description("play many games at once against a server, and measure it")
    .argument("[urls...]", "the server, or several of its nodes (default a temporary local one)")
    .option("--rooms <number>", "games under way at once", whole(1, 1e6), 100)
    .option("--spectators <number>", "in each room", whole(0, 1e6), 1)
    .option("--duration <seconds>", "to measure for, after the ramp-up", decimal(0.1, 1e6), 30)
    .option("--think-ms <ms>", "between a room's shots; 0 is flat out", whole(0, 60_000), 1000)
    .option(
      "--ramp-up <seconds>",
      "to open the rooms over (default 1 for each 500 connections)",
      decimal(0, 1e6),
    )
    .addOption(new Option("--preset <name>", "the rules").choices(presets).default("classic"))
    .addOption(
      new Option("--transport <name>", "how clients connect")
        .choices(["websocket", "polling"])
        .default("websocket"),
    )
    .option("--seed <number>", "repeats fleets and shots (default random)", whole(0, 2 ** 32 - 1))
    .option("--workers <number>", "processes that share the rooms", whole(1, 256), 1)
    .option("--drop <share>", "of clients, 0 to 1, that drop every 10 s", decimal(0, 1), 0)
    .addOption(new Option("--load-token <text>", "the server's load token").env("LOAD_TOKEN"))
    .addOption(
      new Option("--scenario <file>", "stages and a mix of rooms, as JSON").conflicts(WORKLOAD),
    )
    .option("--find-limit", "raise the rooms until a threshold is missed, and narrow it down")
    .option("--max-rooms <number>", "the most that --find-limit tries", whole(1, 1e6), 10_000)
    .option(
      "--max-minutes <number>",
      "the longest that --find-limit takes",
      decimal(0.01, 1440),
      15,
    );
  for (const { key, title, unit, usual } of THRESHOLDS) {
    const side = key.startsWith("max") ? "above" : "below";
    const help = `${title}: fail ${side} this${usual === undefined ? "" : ` (default ${usual})`}`;
    command.option(`${flagOf(key)} <${unit}>`, help, decimal(0, 1e15));
  }
  command
    .addOption(new Option("--compare <file>", "an earlier run's --json").conflicts("findLimit"))
    .option(
      "--max-regression <percent>",
      "fail if a compared figure is worse by more",
      decimal(0, 1e6),
    )
    .option("--json", "print the summary as one JSON object")
    .option("--report <file>", "also write an HTML page with charts")
    .addHelpText("after", EXAMPLES)
    .action(async (urls: string[], options: LoadOptions) => {
      checkCombination(command, options);
      if (options.findLimit && !isGiven(command, "duration")) options.duration = SECONDS_OF_A_STEP;
      const { load } = await import("../../client/load/load.ts");
      const serverVariables = Object.values(FLAGS).map(({ variable }) => variable);
      await load(urls, options, { serverVariables, version: VERSION });
    });
}

function isGiven(command: Command, key: string): boolean {
  return command.getOptionValueSource(key) === "cli";
}

/** A flag that would have no effect is refused. */
function checkCombination(command: Command, { scenario, findLimit, compare }: LoadOptions): void {
  const refuse = (keys: string[], reason: string): void => {
    const given = keys.find((key) => isGiven(command, key));
    if (given) command.error(`error: ${flagOf(given)} ${reason}`);
  };
  if (scenario !== undefined && !findLimit) refuse(COURSE, "is set by the stages of --scenario");
  if (!findLimit) refuse(["maxRooms", "maxMinutes"], "needs --find-limit");
  if (compare === undefined) refuse(["maxRegression"], "needs --compare");
}

function whole(least: number, most: number): (text: string) => number {
  return numberReader(/^\d+$/, "a whole number", least, most);
}

function decimal(least: number, most: number): (text: string) => number {
  return numberReader(/^\d*\.?\d+$/, "a number", least, most);
}

function numberReader(form: RegExp, kind: string, least: number, most: number) {
  return (text: string): number => {
    const value = Number(text);
    if (form.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be ${kind} from ${least} to ${most}.`);
  };
}
