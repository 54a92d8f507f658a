/** The solo game: one player fires at a hidden fleet until it is sunk. */
import { Dialogue } from "../dialogue.ts";
import { Grid } from "./grid.ts";
import { runCommand, type Game } from "./commands.ts";
import { setUpBoard } from "./setup.ts";

export async function playSolo(args: string[]): Promise<void> {
  const board = await setUpBoard(args);
  const game: Game = { board, grid: new Grid(board), hits: 0, over: false };
  const dialogue = new Dialogue();
  dialogue.print(...game.grid.draw("board"));
  while (!game.over) {
    const line = await dialogue.ask("> ");
    if (line === null) break;
    dialogue.print(...runCommand(game, line));
  }
  await dialogue.close();
}
