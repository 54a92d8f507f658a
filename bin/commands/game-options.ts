/** The flags that `play` and `bots` share: the rules, and a program's command and time. */
import { InvalidArgumentError, Option } from "commander";
import { PROGRAM_LIMITS } from "../../client/terminal/programs/limits.ts";
import { MODES, TURN_RULES } from "../../shared/game/rules.ts";

/** Each overrides one rule of the preset. */
export function ruleOptions(): Option[] {
  return [
    new Option("--mode <mode>", "whether one or both hide a fleet").choices(MODES),
    new Option("--ships <lengths>", 'lengths such as 5,4,3, or "any" in a hunt').argParser(
      shipLengths,
    ),
    new Option("--touching", "ships may touch"),
    new Option("--no-touching", "ships may not touch"),
    new Option("--turn-rule <rule>", "how many shots a turn has").choices(TURN_RULES),
  ];
}

export function moveSecondsOption(): Option {
  const { moveSeconds, maxMoveSeconds } = PROGRAM_LIMITS;
  return new Option(
    "--move-seconds <seconds>",
    `a program's time for an answer (default ${moveSeconds})`,
  ).argParser(whole(1, maxMoveSeconds));
}

export function programCommand(typed: string): string {
  if (typed.trim() === "")
    throw new InvalidArgumentError('It must be a command, such as "python3 bot.py".');
  return typed;
}

export function whole(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function shipLengths(typed: string): number[] | "any" {
  if (typed === "any") return typed;
  if (!/^\d+(, *\d+)*$/.test(typed)) {
    throw new InvalidArgumentError('It must be lengths such as 5,4,3, or "any".');
  }
  return typed.split(",").map(Number);
}
