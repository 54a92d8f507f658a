/** The job that tells a room's absent players what it calls for: in their open pages, and by push. */
import { accept } from "../../shared/core/result.ts";
import { isSlow } from "../../shared/game/rules.ts";
import { opponentOf, SEATS } from "../../shared/game/seat.ts";
import type { Notice } from "../../shared/protocol/notices.ts";
import type { Database } from "../database/database.ts";
import { inBackgroundRoom } from "../rooms/background.ts";
import { refresh } from "../rooms/live/commit.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import { dueNotices, reminderAt, type DueNotice } from "./due-notices.ts";
import type { Inboxes } from "./inboxes.ts";
import type { PushSender } from "./push-sender.ts";

export interface NoticeContext {
  database: Database;
  rooms: Rooms;
  inboxes: Inboxes;
  push: PushSender;
}

/** A move calls the job at once, so this look covers only the death of the node that took the move. */
const SLOW_LOOK_MS = 3600_000;

/** Gives the time of the next look, or null if the room needs none. */
export async function notifyRoom(context: NoticeContext, code: string): Promise<number | null> {
  const seen = await inBackgroundRoom(context.rooms, code, async (room) => {
    const state = await refresh(room);
    if (!state) return accept(null);
    await room.presence.exchange();
    const now = room.now();
    const remindInMs = (reminderAt(state) ?? -Infinity) - now;
    const isRunning = isSlow(state.rules) && state.phase !== "ended";
    return accept({
      due: dueNotices(state, now),
      players: state.seats.map((occupant) => occupant?.player),
      names: state.seats.map((occupant) => occupant?.name ?? null),
      isLooking: [...room.presence.attendance.isConnected],
      nextInMs: isRunning ? Math.min(remindInMs > 0 ? remindInMs : Infinity, SLOW_LOOK_MS) : null,
    });
  });
  if (seen === null || seen === "unreadable") return null;

  const { safeguards } = context.rooms.context;
  for (const seat of SEATS) {
    const [other, typed = null] = [seen.players[opponentOf(seat)], seen.names[opponentOf(seat)]];
    const name = safeguards.hidesName(other ?? "", typed, "public") ? null : typed;
    const own = seen.due.filter((notice) => notice.seat === seat);
    const isBlocked = await safeguards.restrictions.hasBlocked(own[0]?.player, other);
    const due = own.filter(
      ({ kind }) => !isBlocked || (kind !== "challenge" && kind !== "rematch"),
    );
    if (due.length > 0)
      await send(context, { room: code, name }, due, seen.isLooking[seat] ?? false);
  }
  return seen.nextInMs === null ? null : Date.now() + seen.nextInMs;
}

/** Of the occasions that are new, only the first is announced, and none to a player who is looking. */
async function send(
  { database, inboxes, push }: NoticeContext,
  about: Omit<Notice, "kind">,
  due: DueNotice[],
  isLooking: boolean,
): Promise<void> {
  const sent = await database.transaction().execute(async (transaction) => {
    let first: DueNotice | undefined;
    for (const notice of due)
      if (await markAsSent(transaction, about.room, notice)) first ??= notice;
    if (!first || isLooking) return null;
    const [player, notice] = [first.player, { kind: first.kind, ...about }];
    await push.enqueue(transaction, player, notice);
    return { player, notice };
  });
  if (!sent) return;
  inboxes.deliver(sent.player, sent.notice);
  push.wake();
}

/** False if it has been sent before. */
async function markAsSent(
  transaction: Database,
  room: string,
  { player, kind, mark }: DueNotice,
): Promise<boolean> {
  const createdAt = Date.now();
  const marked = await transaction
    .insertInto("notices")
    .values({ room, player, kind, mark, createdAt })
    .onConflict((conflict) =>
      conflict
        .columns(["room", "player", "kind"])
        .doUpdateSet({ mark, createdAt })
        .where("notices.mark", "<", mark),
    )
    .returning("mark")
    .executeTakeFirst();
  return marked !== undefined;
}
