/** The table of what can be typed in an online game. */
import { setTimeout } from "node:timers/promises";
import { hidesFleet } from "../../../shared/game/rules.ts";
import { mustPlace } from "../../../shared/summary/due.ts";
import { Backoff } from "../../sdk/backoff.ts";
import { BattleshipError, type View } from "../../sdk/index.ts";
import { plainText } from "../plain-text.ts";
import { drawBoards } from "./boards.ts";
import { InputError, WRONG_ARGUMENTS, type Context } from "./context.ts";
import { fire, takeBackAim, waitForTurn } from "./firing.ts";
import { placeAtRandom, placeShip, sendFleet, takeBackShip } from "./placing.ts";
import { statusOf } from "./report.ts";
import { statisticsLines } from "./statistics.ts";

const RATE_LIMIT_DELAY = { firstMs: 500, longestMs: 2000 };

interface Command {
  help: string[];
  /** How many words follow the name; `any` leaves the count to `run`. */
  words: number | "any";
  forPlayers?: true;
  /** It makes no move, so a person can use it while an earlier line waits for the server. */
  isLocal?: true;
  /** `words` are in lower case; `text` is all that follows the name, as it was typed. */
  run(context: Context, words: string[], text: string): void | Promise<void>;
}

const COMMANDS: Record<string, Command> = {
  view: {
    help: [
      "view board - displays the boards",
      "view ships - displays your ships, or in a hunt the computer's (marks the game)",
    ],
    words: 1,
    isLocal: true,
    run: view,
  },
  place: {
    help: ["place CELL right|down|left|up [LENGTH] - places a ship, the longest first"],
    words: "any",
    forPlayers: true,
    run: placeShip,
  },
  random: {
    help: ["random - places the whole fleet at random"],
    words: 0,
    forPlayers: true,
    run: placeAtRandom,
  },
  ready: {
    help: ["ready - plays with the fleet as it is placed"],
    words: 0,
    forPlayers: true,
    run: sendFleet,
  },
  fire: {
    help: ["fire CELL - fires at a cell, such as D3 or 2 3; a salvo takes several"],
    words: "any",
    forPlayers: true,
    run: fire,
  },
  undo: {
    help: ["undo - takes back the last ship placed or cell aimed at"],
    words: 0,
    forPlayers: true,
    run: (context) => (mustPlace(context.room.view) ? takeBackShip : takeBackAim)(context),
  },
  wait: {
    help: ["wait - holds a script until its turn or the end of the game"],
    words: 0,
    run: (context) => (context.isScript ? waitForTurn(context) : context.print(statusOf(context))),
  },
  stats: {
    help: ["stats - prints out the game statistics"],
    words: 0,
    isLocal: true,
    run: (context) => context.print(...statisticsLines(context.room.view)),
  },
  resign: {
    help: ["resign - gives up the game"],
    words: 0,
    forPlayers: true,
    run: ({ room }) => room.resign(),
  },
  chat: {
    help: ["chat TEXT - says something to the opponent and the spectators"],
    words: "any",
    forPlayers: true,
    run: chat,
  },
  rematch: {
    help: ["rematch - after the end, asks for another game or accepts one"],
    words: 0,
    forPlayers: true,
    run: rematch,
  },
  help: { help: ["help - prints this list"], words: 0, isLocal: true, run: help },
  quit: {
    help: ["quit - leaves; a player's seat is kept"],
    words: 0,
    isLocal: true,
    run: (context) => context.quit(),
  },
};

function readLine(line: string): { command?: Command; words: string[]; text: string } {
  const [name = "", ...words] = line.trim().toLowerCase().split(/\s+/);
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  return { command, words, text: line.trim().replace(/^\S*\s*/, "") };
}

export function isLocal(line: string): boolean {
  return readLine(line).command?.isLocal ?? false;
}

export async function runLine(context: Context, line: string): Promise<void> {
  if (line.trim() === "") return;
  const { command, words, text } = readLine(line);
  try {
    if (!command) throw new InputError("Illegal command.");
    if (!isOpenTo(command, context.room.view)) throw new InputError("Spectators cannot do that.");
    if (command.words !== "any" && command.words !== words.length) {
      throw new InputError(WRONG_ARGUMENTS);
    }
    await retryingForScripts(context, () => command.run(context, words, text));
  } catch (error) {
    const isRefusal = error instanceof BattleshipError && error.code !== "closed";
    if (!isRefusal && !(error instanceof InputError)) throw error;
    context.print(plainText(error.message));
  }
}

/** A script can outrun the server's rate limit, and must not lose a line to it. */
async function retryingForScripts(
  context: Context,
  run: () => void | Promise<void>,
): Promise<void> {
  const backoff = new Backoff(RATE_LIMIT_DELAY.firstMs, RATE_LIMIT_DELAY.longestMs);
  for (;;) {
    try {
      await run();
      return;
    } catch (error) {
      const isRateLimit = error instanceof BattleshipError && error.code === "rate-limited";
      if (!isRateLimit || !context.isScript) throw error;
      await setTimeout(backoff.nextDelayMs());
    }
  }
}

function isOpenTo({ forPlayers }: Command, { you }: View): boolean {
  return !forPlayers || you !== null;
}

async function view(context: Context, [what]: string[]): Promise<void> {
  if (what === "board") {
    context.print(...drawBoards(context, "all"), statusOf(context));
    return;
  }
  if (what !== "ships") throw new InputError("Can only view board or ships.");
  const { you, rules, seats } = context.room.view;
  if (rules.mode === "hunt" && you === 1 && seats[0]?.bot) {
    const ships = seats[0].ships ?? (await context.room.peek());
    context.print(...drawBoards(context, "all", ships));
    return;
  }
  if (you === null || !hidesFleet(rules, you)) throw new InputError("You have no ships.");
  context.print(...drawBoards(context, "own"));
}

async function chat({ room }: Context, _words: string[], text: string): Promise<void> {
  if (text === "") throw new InputError(WRONG_ARGUMENTS);
  await room.chat(text);
}

async function rematch({ room }: Context): Promise<void> {
  const { you, seats } = room.view;
  if (you !== null && seats[you]?.wantsRematch) throw new InputError("You have already asked.");
  await room.rematch();
}

function help(context: Context): void {
  const open = Object.values(COMMANDS).filter((command) => isOpenTo(command, context.room.view));
  context.print("Possible commands:", ...open.flatMap((command) => command.help));
}
