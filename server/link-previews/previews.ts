/** What a chat app is told of a link: only what any spectator sees, found under the same limits. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { bySeat } from "../../shared/game/seat.ts";
import { watchRoom } from "../rooms/follow.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Principal } from "../rooms/principal.ts";
import type { Tournaments } from "../tournaments/tournaments.ts";
import { viewOf } from "../tournaments/view.ts";
import { drawBoards, drawPodium } from "./drawing.ts";
import type { Translate } from "./messages.ts";
import { describeRoom, describeTournament, type Wording } from "./wording.ts";

export interface LinkPreview {
  /** The code as it is stored, however the link spelled it. */
  code: string;
  /** It changes with the picture, since chat apps keep a picture by its address. */
  version: number;
  describe: (t: Translate) => Wording;
  draw: () => string;
}

/** `principal` has no connection, so it follows nothing. */
export async function previewRoomLink(
  rooms: Rooms,
  principal: Principal,
  code: string,
): Promise<Result<LinkPreview>> {
  const watched = await watchRoom(rooms, principal, code);
  if (!watched.ok) return watched;
  if (watched.value.sealed) return refuse("no-spectators");
  // A preview is public even if its room is private.
  const seats = bySeat((seat) => {
    const seen = watched.value.seats[seat];
    const isObscene = seen?.name && rooms.context.safeguards.filter.isObscene(seen.name);
    return seen && isObscene ? { ...seen, name: null } : seen;
  });
  const view = { ...watched.value, seats };
  return accept({
    code: view.room,
    version: view.seq,
    describe: (t) => describeRoom(view, t),
    draw: () => drawBoards(view),
  });
}

export async function previewTournamentLink(
  tournaments: Tournaments,
  principal: Principal,
  code: string,
): Promise<Result<LinkPreview>> {
  const found = await tournaments.find(principal, code);
  if (!found.ok) return found;
  const view = viewOf(found.value, null);
  return accept({
    code: view.code,
    version: 0,
    describe: (t) => describeTournament(view, t),
    draw: drawPodium,
  });
}
