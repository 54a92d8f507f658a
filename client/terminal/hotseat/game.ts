/** The hotseat game: Player1 hides a fleet, and Player2 takes the keyboard and sinks it. */
import { fireAt, wasFiredAt, type Board } from "../../../shared/game/board.ts";
import { Dialogue } from "../dialogue.ts";
import { drawShots } from "./drawing.ts";
import { hideFleet } from "./placing.ts";
import { ask, askPosition, PlayersLeft } from "./questions.ts";

const HIDING_LINES = 100;

export async function playHotseat(): Promise<void> {
  const dialogue = new Dialogue();
  try {
    dialogue.print("---- Battleship Game----");
    const board = await hideFleet(dialogue);
    await handOver(dialogue);
    await sinkFleet(dialogue, board);
  } catch (error) {
    if (!(error instanceof PlayersLeft)) throw error;
  }
  await dialogue.close();
}

async function handOver(dialogue: Dialogue): Promise<void> {
  await ask(dialogue, "Press Enter for Player2 to start ...");
  dialogue.print(...Array<string>(HIDING_LINES).fill(""));
  dialogue.clearScreen();
}

async function sinkFleet(dialogue: Dialogue, board: Board): Promise<void> {
  let hits = 0;
  dialogue.print(...drawShots(board));
  while (board.afloat > 0) {
    const cell = await askPosition(dialogue, "Player2: Set your missile");
    if (wasFiredAt(board, cell)) {
      dialogue.print("You have already fired this area.");
    } else {
      const isHit = fireAt(board, cell) !== "miss";
      if (isHit) hits++;
      dialogue.print(isHit ? "It's a hit!!" : "Missed.");
      dialogue.print(`Launched:${board.fired.size}, Hit: ${hits}`);
    }
    dialogue.print(...drawShots(board));
  }
  dialogue.print("You have hit all battleships!");
}
