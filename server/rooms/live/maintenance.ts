/** The periodic work in a room that this node holds, and the decision to evict it. */
import { refresh } from "./commit.ts";
import type { LiveRoom } from "./live-room.ts";
import { runInBackground } from "./run-job.ts";
import { isReadyToStart, nextActionAt, runDueAction } from "./scheduled-actions.ts";

/** A lost last publication leaves no gap to notice, so a quiet room reads its log this often. */
const CHECK_EVERY_MS = 4000;
/** An unused room is kept this long, for a client that sends commands without following it. */
const EVICT_AFTER_MS = 3000;
/** A room that nobody follows is kept only for an action that is due this soon. */
const KEEP_FOR_ACTION_MS = 60_000;

/** Renews the room's leases, and looks for entries that it has missed. */
export function maintain(room: LiveRoom): void {
  if (!room.jobs.isIdle) return;
  room.listing.update(room.replica.log, room.presence);
  // The second player may have come online on another node, which runs no job here.
  if (room.state && isReadyToStart(room.state, room))
    runInBackground(room, () => runDueAction(room));
  if (isActive(room)) room.presence.renewIfDue();
  else if (!isGuarded(room)) return;
  const now = room.now();
  if (now - room.freshness.checkedAt < CHECK_EVERY_MS) return;
  room.freshness.checkedAt = now;
  checkLog(room);
}

/** Mostly nothing is new, which one call to the store shows for many rooms, and which needs no job. */
function checkLog(room: LiveRoom): void {
  const read = (): void => runInBackground(room, () => refresh(room));
  const { store } = room.context;
  // The guard needs to know when the end was seen, and an outage moves deadlines and claims.
  const wasAway = store.lastOutageAt() + room.aheadMs >= room.freshness.seenAt;
  if (wasAway || isGuarded(room)) read();
  else room.replica.isAtEnd().then((isAtEnd) => isAtEnd || read(), read);
}

export function mayEvict(room: LiveRoom): boolean {
  if (!room.jobs.isIdle || room.viewRequests.size > 0) return false;
  if (isActive(room) || isGuarded(room)) return false;
  return room.state === null || room.now() - room.usedAt >= EVICT_AFTER_MS;
}

function isActive(room: LiveRoom): boolean {
  if (!room.followers.isEmpty) return true;
  return (nextActionAt(room) ?? Infinity) - room.now() <= KEEP_FOR_ACTION_MS;
}

function isGuarded(room: LiveRoom): boolean {
  const { revealGuard, replica, usedAt, freshness } = room;
  return revealGuard.keepsRoom(replica.log, { now: room.now(), usedAt, seenAt: freshness.seenAt });
}
