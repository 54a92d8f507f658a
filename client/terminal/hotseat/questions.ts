/** The questions of the hotseat game, each asked again until it has a good answer. */
import type { Cell } from "../../../shared/game/cell.ts";
import type { Dialogue } from "../dialogue.ts";

/** Thrown by any question when the players leave, with `x` or by ending the input. */
export class PlayersLeft extends Error {}

export async function ask(dialogue: Dialogue, prompt: string): Promise<string> {
  const answer = await dialogue.ask(prompt);
  if (answer === null || answer === "x") throw new PlayersLeft();
  return answer;
}

export async function askChoice(dialogue: Dialogue, prompt: string): Promise<"0" | "1"> {
  let answer = await ask(dialogue, prompt);
  while (answer !== "0" && answer !== "1") {
    answer = await ask(dialogue, "Please input 0 or 1, x - Exit : ");
  }
  return answer;
}

/** Two digits: the column, then the row. */
export async function askPosition(dialogue: Dialogue, prompt: string): Promise<Cell> {
  let answer = await ask(dialogue, `${prompt} [XY], x - Exit : `);
  while (!/^\d\d$/.test(answer)) {
    answer = await ask(dialogue, "Error in [XY]! Please input again, x - Exit: ");
  }
  return { col: Number(answer[0]), row: Number(answer[1]) };
}
