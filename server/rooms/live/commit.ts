/** Reads and writes a room. Only one of the room's jobs may call these functions. */
import { accept, refuse, type ErrorCode, type Result } from "../../../shared/core/result.ts";
import type { RoomEvent } from "../../../shared/protocol/events.ts";
import { ABORT } from "../../../shared/room/clock.ts";
import type { Fact, Opening } from "../../../shared/room/facts.ts";
import { emptyRoom, type RoomState } from "../../../shared/room/state.ts";
import type { Payer } from "../../limits/work-queue.ts";
import type { Appended, Change, Draft } from "../log/replica.ts";
import { timeToLiveMs } from "../log/retention.ts";
import type { Receipt } from "../log/room-log.ts";
import { censorEvent } from "./censor.ts";
import type { LiveRoom } from "./live-room.ts";
import { noteMilestones } from "./milestones.ts";

/** A change to a room, in the steps that differ from one command to the next. */
export interface Transaction<Reply> {
  /** A transaction with the same idempotency key acts once. */
  key: string | null;
  /** It may be called again, with a newer state. No facts means that nothing is to change. */
  decide(state: RoomState): Result<Fact[]>;
  /** `receipt` tells which events the transaction caused, now or before; null for none. */
  reply(state: RoomState, receipt: Receipt | null): Result<Reply>;
}

const MAX_CONFLICTS = 20;

/** Refusals that a newer state would not have changed. */
const REGARDLESS_OF_STATE = new Set<ErrorCode>(["off-board", "bad-fleet", "bad-file", "too-large"]);

/** Release 1's clients skip these events, and need a view to stay true. */
const FOLLOWED_BY_VIEW = new Set<RoomEvent["type"]>([
  "unseated",
  "withdrawn",
  "reseated",
  "revealed",
]);

/** The path of a shot, and of every other change to a room. It uses optimistic concurrency. */
export async function commit<Reply>(
  room: LiveRoom,
  transaction: Transaction<Reply>,
): Promise<Result<Reply>> {
  const { key } = transaction;
  for (let attempt = 0; attempt <= MAX_CONFLICTS; attempt++) {
    // 1. Load.
    const state = usableState(room) ?? (await refresh(room));
    if (!state) return refuse("no-such-room");

    // 2. Decide, unless the log shows that this very command has acted.
    const earlier = key === null ? null : (room.replica.log?.receiptOf(key) ?? null);
    const decision = earlier ? accept([]) : transaction.decide(state);
    if (!decision.ok && REGARDLESS_OF_STATE.has(decision.error.code)) return decision;
    if (!decision.ok || decision.value.length === 0) {
      // No append will show whether the copy was stale, so a read has to.
      if (room.freshness.isFresh) return decision.ok ? transaction.reply(state, earlier) : decision;
      await refresh(room);
      continue;
    }

    // 3. Append, and 4. apply: the facts, or else the entries that came first.
    const draft = { key, opening: null, facts: decision.value };
    const { receipt, change } = await append(room, state, draft);

    // 5. Deliver.
    deliver(room, change);

    // 6. Reply, or after a conflict decide again.
    if (receipt) return transaction.reply(room.state ?? state, receipt);
  }
  return refuse("unavailable");
}

/** A state that is no older than the running job; null if there is no such room. `payer` pays for loading a long log. */
export async function refresh(room: LiveRoom, payer?: Payer): Promise<RoomState | null> {
  if (!room.freshness.isFresh) {
    const newestJob = room.jobs.newest;
    const presence = room.state ? null : room.presence.exchange();
    const change = (await room.replica.isAtEnd()) ? [] : await room.replica.sync(payer);
    await presence;
    room.freshness.sawEnd(newestJob, room.now());
    deliver(room, change);
  }
  while (room.state && room.revealGuard.isUndoneIn(room.state)) {
    const abort = { key: null, opening: null, facts: [ABORT] };
    deliver(room, (await append(room, room.state, abort)).change);
  }
  return room.state;
}

/** Takes an entry that another node has published. */
export async function receive(
  room: LiveRoom,
  entry: string,
  after: string | null,
  isConfirmed: boolean,
): Promise<void> {
  const change = room.replica.receive(entry, after, isConfirmed);
  if (change) deliver(room, change);
  else await refresh(room);
}

/** Writes the room's first entry, unless it has one. */
export async function writeOpening(
  room: LiveRoom,
  opening: Opening,
  facts: Fact[],
): Promise<RoomState | null> {
  if (room.state) return refresh(room);
  const draft = { key: null, opening, facts };
  deliver(room, (await append(room, emptyRoom(room.code, opening), draft)).change);
  return room.state;
}

/** Nothing is decided on a state in which a failover has hidden fleets that were already shown. */
function usableState({ state, revealGuard }: LiveRoom): RoomState | null {
  return state && !revealGuard.isUndoneIn(state) ? state : null;
}

async function append(room: LiveRoom, state: RoomState, draft: Draft): Promise<Appended> {
  const { metrics, settings } = room.context;
  const [newestJob, startedAt] = [room.jobs.newest, performance.now()];
  const ttlMs = timeToLiveMs(state, draft.facts, settings.retentionDays);
  const appended = await room.replica.append(draft, { at: room.now(), ttlMs });
  metrics.appended(performance.now() - startedAt, appended.receipt ? draft.facts : []);
  if (appended.receipt) noteMilestones(room, draft);
  room.freshness.sawEnd(newestJob, room.now());
  return appended;
}

function deliver(room: LiveRoom, change: Change): void {
  const { state, followers } = room;
  room.revealGuard.observe(state);
  if (state && change !== "replaced") {
    for (const each of change)
      each.forAll = censorEvent(room.context.safeguards, state, each.forAll);
    followers.sendEvents(change);
  }
  if (!state || state.isClosed) followers.dropAll();
  else if (
    change === "replaced" ||
    change.some(({ forAll }) => FOLLOWED_BY_VIEW.has(forAll.type))
  ) {
    followers.sendViews(state, (viewer) => room.viewOf(state, viewer));
  }
  if (state) room.context.registry?.observe(state, change, room.presence.attendance);
}
