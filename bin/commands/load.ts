/** `battleship load`: plays many games at once against a server, and measures it. */
import { InvalidArgumentError, Option, type Command } from "commander";
import type { LoadOptions } from "../../client/load/plan.ts";
import { FLAGS } from "../../server/ops/flags.ts";
import { PRESETS } from "../../shared/game/rules.ts";

const EXAMPLES = `
Examples:
  battleship load
  battleship load --rooms 400 --think-ms 0 --report load.html
  battleship load https://ships.example.com --load-token TOKEN --rooms 2000 --max-p99 100
  battleship load http://node-1:3000 http://node-2:3000 --drop 0.1 --json`;

export function add(program: Command): void {
  const presets = Object.keys(PRESETS);
  program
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
    .option("--max-p50 <ms>", "fail if the median latency is higher", decimal(0, 1e9))
    .option("--max-p95 <ms>", "fail if the 95th percentile is higher", decimal(0, 1e9))
    .option("--max-p99 <ms>", "fail if the 99th percentile is higher", decimal(0, 1e9))
    .option("--max-errors <number>", "fail if there are more errors", whole(0, 1e15), 0)
    .option("--max-lost-events <number>", "fail if more events are lost", whole(0, 1e15), 0)
    .option("--min-shots-per-second <number>", "fail if there are fewer", decimal(0, 1e9))
    .option("--json", "print the summary as one JSON object")
    .option("--report <file>", "also write an HTML page with charts")
    .addHelpText("after", EXAMPLES)
    .action(async (urls: string[], options: LoadOptions) => {
      const { load } = await import("../../client/load/load.ts");
      const serverVariables = Object.values(FLAGS).map(({ variable }) => variable);
      await load(urls, options, serverVariables);
    });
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
