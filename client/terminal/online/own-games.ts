/** Finds out what has become of a remembered game. */
import { rematchAsker } from "../../../shared/summary/players.ts";
import { BattleshipError, type Client, type View } from "../../sdk/index.ts";
import { isUnknownToServer } from "./with-client.ts";

/** A chain that was played on elsewhere is followed this far at a time. */
const MAX_REMATCHES_FOLLOWED = 20;
const NO_SEAT = ["no-such-room", "no-spectators", "room-full", "wrong-phase", "not-allowed"];

/** The game, or the rematch that it led to. Null if the room has expired or the seat is lost. */
export async function findOwnGame(client: Client, code: string): Promise<View | null> {
  let view = await ownViewOf(client, code);
  for (let count = 0; view?.next && count < MAX_REMATCHES_FOLLOWED; count++) {
    const next = await ownViewOf(client, view.next);
    if (!next) break;
    view = next;
  }
  return view;
}

/** Whether the game is unfinished, or can still lead to a rematch that has been offered. */
export function isWorthRemembering(view: View): boolean {
  return view.phase !== "ended" || (!view.archived && rematchAsker(view) !== null);
}

async function ownViewOf(client: Client, code: string): Promise<View | null> {
  try {
    const view = await client.preview(code).catch(async (error: unknown) => {
      if (!isUnknownToServer(error)) throw error;
      const room = await client.join(code);
      await room.leave();
      return room.view;
    });
    return view.you === null ? null : view;
  } catch (error) {
    if (error instanceof BattleshipError && NO_SEAT.includes(error.code)) return null;
    throw error;
  }
}
