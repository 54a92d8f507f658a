/** `battleship bots`: measures programs and the computer's shooters against its hiders, offline. */
import { InvalidArgumentError, Option, type Command } from "commander";
import type { ContestFlags } from "../../client/terminal/bots/contest.ts";
import { HIDERS, SHOOTERS } from "../../client/terminal/bots/players.ts";
import { PRESETS } from "../../shared/game/rules.ts";
import { LIMITS } from "../../shared/core/limits.ts";
import { BOT_LEVELS } from "../../shared/protocol/view.ts";
import { moveSecondsOption, programCommand, ruleOptions, whole } from "./game-options.ts";

const HELP = `
Shooters:
  easy, medium, expert   the computer's levels
  counter                counts the ship positions that cover each cell
  informed-counter       a counter that knows how the expert hides

Hiders:
  uniform                every legal fleet is equally likely
  rim                    every ship lies wholly on the rim
  mild-rim               about 40% of ship cells are on the classic board's rim
  apart                  ships never touch
  expert                 as the expert hides

Examples:
  battleship bots
  battleship bots --program "python3 examples/bots/hunter.py" --program ./my-bot
  battleship bots --shooters expert,counter --hiders uniform,rim --games 5000 --seed 1
  battleship bots --preset sea-battle --size 12 --json`;

export function add(program: Command): void {
  const { minSize, maxSize } = LIMITS;
  const command = program
    .command("bots")
    .description("rank your programs and the computer's shooters, offline")
    .option("--program <command>", "a program to rank; repeat it for more", addProgram)
    .addOption(moveSecondsOption())
    .addOption(namesOption("--shooters <names>", SHOOTERS, BOT_LEVELS))
    .addOption(namesOption("--hiders <names>", HIDERS, ["uniform"]))
    .option("--games <number>", "for each shooter and hider", whole(2, 1e6), 1000)
    .option("--seed <number>", "repeats fleets and shots (default random)", whole(0, 2 ** 32 - 1))
    .addOption(
      new Option("--preset <name>", "the rules").choices(Object.keys(PRESETS)).default("classic"),
    )
    .option("--size <cells>", "the board's width (default 10)", whole(minSize, maxSize));
  for (const option of ruleOptions()) command.addOption(option);
  command
    .option("--json", "print the figures as one JSON object")
    .addHelpText("after", HELP)
    .action(async (flags: ContestFlags) => {
      const { runContest } = await import("../../client/terminal/bots/contest.ts");
      await runContest(flags);
    });
}

function addProgram(typed: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), programCommand(typed)];
}

function namesOption(flag: string, known: readonly string[], usual: readonly string[]): Option {
  return new Option(flag, 'separated by commas, or "all"')
    .default(usual, usual.join())
    .argParser((text): readonly string[] => {
      const names = text === "all" ? known : text.split(",").map((name) => name.trim());
      if (names.every((name) => known.includes(name))) return [...new Set(names)];
      throw new InvalidArgumentError(`It must be "all", or names among ${known.join(", ")}.`);
    });
}
