/** Gives a guest's seats, in running games and in ended ones, to the account that the guest now has. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { bySeat } from "../../shared/game/seat.ts";
import type { GuestSeat } from "../../shared/protocol/accounts.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import { decideAdoption } from "../../shared/room/reseat.ts";
import { seatOf } from "../../shared/room/state.ts";
import { inRoom } from "../rooms/access.ts";
import { replayEntries } from "../rooms/background.ts";
import { commit, refresh } from "../rooms/live/commit.ts";
import { playerOf } from "../rooms/log/digests.ts";
import { holdersOf, withHolders } from "../rooms/log/holders.ts";
import type { Player } from "../rooms/principal.ts";
import type { ArchiveContext } from "./context.ts";
import { storeGame } from "./store-game.ts";

type Adopter = Player & { accountName: string };

/**
 * Gives the seats' rooms that are now the account's. A seat that has expired, or whose opponent is
 * the account, is left out. After a refusal, the same request can be sent again.
 */
export async function adoptSeats(
  context: ArchiveContext,
  principal: Adopter,
  seats: GuestSeat[],
): Promise<Result<{ rooms: string[] }>> {
  const rooms = new Set<string>();
  for (const { room: typed, secret } of seats) {
    const [code, guest] = [readRoomCode(typed), playerOf(secret)];
    if (code === null) continue;
    let adopted = await adoptInRoom(context, principal, code, guest);
    if (!adopted.ok && adopted.error.code === "no-such-room") {
      adopted = await adoptInArchive(context, principal, code, guest);
    }
    if (adopted.ok) rooms.add(code);
    else if (["unavailable", "rate-limited"].includes(adopted.error.code)) return adopted;
  }
  return accept({ rooms: [...rooms] });
}

function adoptInRoom(
  { rooms }: ArchiveContext,
  principal: Adopter,
  code: string,
  guest: string,
): Promise<Result<null>> {
  const account = { player: principal.player, name: principal.accountName };
  return inRoom(rooms, principal, code, async (room) => {
    const state = await refresh(room);
    if (!state) return refuse("no-such-room");
    const decision = decideAdoption(state, guest, account);
    if (!decision.ok) return decision;
    if (decision.value.length > 0) await rooms.context.registry?.register(code, state, [account]);
    return commit(room, {
      key: null,
      decide: (latest) => decideAdoption(latest, guest, account),
      reply: () => accept(null),
    });
  });
}

async function adoptInArchive(
  { database, rooms }: ArchiveContext,
  { player, accountName: name, limiter }: Adopter,
  code: string,
  guest: string,
): Promise<Result<null>> {
  const entries = await rooms.context.registry?.findLog(code);
  const state = entries && (await replayEntries(rooms, code, entries, limiter));
  if (!entries || !state) return refuse("no-such-room");
  const decision = decideAdoption(state, guest, { player, name });
  if (!decision.ok) return decision;
  const [holders, seat] = [holdersOf(state), seatOf(state, guest)];
  if (seat === null) return accept(null);
  const changed = withHolders(
    entries,
    bySeat((each) => (each === seat ? { ...holders[each], player, name } : holders[each])),
  );
  const adopted = await replayEntries(rooms, code, changed, limiter);
  if (adopted) await storeGame(database, adopted, changed);
  return accept(null);
}
