/** The table of what can be typed in an online game. */
import { hasVisibleText } from "../../../shared/core/visible-text.ts";
import { hidesFleet } from "../../../shared/game/rules.ts";
import { mustPlace } from "../../../shared/summary/due.ts";
import type { View } from "../../sdk/index.ts";
import { claim } from "./absence.ts";
import { drawBoards } from "./boards.ts";
import { InputError, WRONG_ARGUMENTS, type Context } from "./context.ts";
import { fire, takeBackAim, waitForTurn } from "./firing.ts";
import { placeAtRandom, placeShip, sendFleet, takeBackShip } from "./placing.ts";
import { statusLines } from "./report.ts";
import { statisticsLines } from "./statistics.ts";
import { waitingForBoth } from "./with-client.ts";

/** A line of input, with the view that the player had when they entered it. */
export interface Line {
  text: string;
  typedAt: View;
}

export interface Command {
  help: string[];
  /** How many words follow the name; `any` leaves the count to `run`. */
  words: number | "any";
  forPlayers?: true;
  /** It makes no move, so a person can use it while an earlier line waits for the server. */
  isLocal?: true;
  /** `words` are in lower case; `rest` is all that follows the name, as it was typed. */
  run(context: Context, words: string[], rest: Line): void | Promise<void>;
}

export const COMMANDS: Record<string, Command> = {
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
    help: [
      "fire CELL - fires at a cell, such as D3 or 2 3; a salvo takes several",
      "CELL - the same as fire CELL",
    ],
    words: "any",
    forPlayers: true,
    run: (context, words, { typedAt }) => fire(context, words, typedAt),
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
    run: (context) =>
      context.isScript ? waitForTurn(context) : context.print(...statusLines(context)),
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
  claim: {
    help: ["claim - ends the game, when an opponent who left has not come back in time"],
    words: 0,
    forPlayers: true,
    run: claim,
  },
  unseat: {
    help: ["unseat - frees the seat of a guest of yours who has not placed or fired"],
    words: 0,
    forPlayers: true,
    run: ({ room }) => room.unseat(),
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
  withdraw: {
    help: ["withdraw - takes back your offer of a rematch"],
    words: 0,
    forPlayers: true,
    run: withdraw,
  },
  help: { help: ["help - prints this list"], words: 0, isLocal: true, run: help },
  quit: {
    help: ["quit - leaves; a player's seat is kept"],
    words: 0,
    isLocal: true,
    run: (context) => context.quit(),
  },
};

export function isOpenTo({ forPlayers }: Command, { you }: View): boolean {
  return !forPlayers || you !== null;
}

async function view(context: Context, [what]: string[]): Promise<void> {
  if (what === "board") {
    context.print(...drawBoards(context, "all"), ...statusLines(context));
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

async function chat({ room }: Context, _words: string[], { text }: Line): Promise<void> {
  if (text === "") throw new InputError(WRONG_ARGUMENTS);
  if (!hasVisibleText(text)) throw new InputError("A chat line must have a visible character.");
  await room.chat(text);
}

async function rematch({ room }: Context): Promise<void> {
  if (hasAskedForRematch(room.view)) throw new InputError("You have already asked.");
  await waitingForBoth((option) => room.rematch(option));
}

async function withdraw({ room }: Context): Promise<void> {
  if (!hasAskedForRematch(room.view)) throw new InputError("You have not asked for a rematch.");
  await room.rematch({ withdraw: true });
}

function hasAskedForRematch({ you, seats }: View): boolean {
  return you !== null && seats[you]?.wantsRematch === true;
}

function help(context: Context): void {
  const open = Object.values(COMMANDS).filter((command) => isOpenTo(command, context.room.view));
  context.print("Possible commands:", ...open.flatMap((command) => command.help));
}
