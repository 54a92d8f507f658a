/** `battleship play`: takes a seat in a room on a server. */
import { InvalidArgumentError, Option, type Command } from "commander";
import { readDuration } from "../../client/terminal/online/duration.ts";
import type { PlayFlags } from "../../client/terminal/online/flags.ts";
import { LIMITS } from "../../shared/core/limits.ts";
import { PRESETS } from "../../shared/game/rules.ts";
import { BOT_LEVELS } from "../../shared/protocol/view.ts";
import { moveSecondsOption, programCommand, ruleOptions } from "./game-options.ts";

const EXAMPLES = `
Examples:
  battleship play                          open a room on localhost:3000, or resume
  battleship play --opponent expert --random
  battleship play --quick --preset salvo
  battleship play --opponent easy --preset hunt --seat 1
  battleship play https://ships.example.com --preset salvo --name Ann
  battleship play http://192.168.1.20:3000/r/K7M2QX9P --random
  battleship play --preset hunt --fleet my-fleet.txt
  battleship play --new --size 8 --ships 4,3,2 --turn-seconds 30
  battleship play --challenge Bo --rated --clock 2d
  battleship play https://ships.example.com/t/W4TB8RNC --name Ann
  battleship play --program "python3 bot.py" --opponent expert
  battleship play --program "python3 bot.py" --accept-challenges
  battleship play K7M2QX9P --identity bo   be the opponent, in a second shell`;

export function add(program: Command): void {
  const command = program
    .command("play")
    .description("play online: open a room, accept an invitation, enter a tournament, or resume")
    .argument("[url]", "a room's or tournament's link, a server, or a code on localhost:3000")
    .option("--name <name>", "the name that others see")
    .addOption(new Option("--random", "place your fleet at random").conflicts("fleet"))
    .option("--fleet <file>", "place the fleet of a fleet file")
    .option("--identity <name>", "play as another of your identities", "default")
    .option("--new", "open a new room even if a game is unfinished")
    .option("--quick", "play a stranger, under a duel's --preset and a clock")
    .option("--tournament <code>", "enter that tournament, on the server given")
    .optionsGroup("Letting a program play:")
    .option("--program <command>", "the program that places and fires for you", oneProgram)
    .addOption(moveSecondsOption())
    .option("--accept-challenges", "stay online as a bot account, and play all comers")
    .optionsGroup("Rules of a new room:")
    .addOption(new Option("--opponent <level>", "play the computer").choices(BOT_LEVELS))
    .addOption(
      new Option("--challenge <name>", "keep the other seat for that account").conflicts([
        "opponent",
        "listed",
      ]),
    )
    .addOption(
      new Option("--rated", "play for ratings; it needs an account").conflicts([
        "opponent",
        "seat",
      ]),
    )
    .addOption(
      new Option("--preset <name>", "the rules to start from").choices(Object.keys(PRESETS)),
    )
    .option("--size <cells>", "the board's width, 5 to 100", wholeNumber);
  for (const option of ruleOptions()) command.addOption(option);
  command
    .addOption(
      new Option("--clock <time>", "the time for a turn, such as 30s, 5m, 12h or 2d")
        .argParser(turnTime)
        .conflicts("turnSeconds"),
    )
    .option("--turn-seconds <seconds>", "the same, in seconds", wholeNumber)
    .addOption(
      new Option("--seat <seat>", "0 fires first in a duel, and hides in a hunt").choices([
        "0",
        "1",
      ]),
    )
    .option("--listed", "put the room on the public list, with a clock")
    .option("--no-spectators", "let nobody watch")
    .addHelpText("after", EXAMPLES)
    .action(async (url: string | undefined, flags: PlayFlags) => {
      const { play } = await import("../../client/terminal/online/play.ts");
      await play(url, flags);
    });
}

function oneProgram(typed: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Only one program can play a seat.");
  return programCommand(typed);
}

function wholeNumber(typed: string): number {
  if (!/^\d+$/.test(typed)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(typed);
}

function turnTime(typed: string): number {
  const seconds = readDuration(typed);
  if (seconds === null || seconds < 1 || seconds > LIMITS.maxTurnSeconds) {
    throw new InvalidArgumentError("It must be a time from 1s to 14d, such as 5m, 12h or 1d12h.");
  }
  return seconds;
}
