/** The rooms of a node without its sockets, on a clock that the test moves. */
import { pino } from "pino";
import { afterEach, beforeEach, vi } from "vitest";
import { UNLIMITED } from "../../../server/limits/rate-limiter.ts";
import { NO_METRICS } from "../../../server/ops/metrics.ts";
import { Safeguards } from "../../../server/safeguards/safeguards.ts";
import { createRoom } from "../../../server/rooms/create.ts";
import { joinRoom, watchRoom } from "../../../server/rooms/follow.ts";
import { ComputerPacer } from "../../../server/rooms/live/computer-pacer.ts";
import { Rooms } from "../../../server/rooms/live/rooms.ts";
import { runCommand } from "../../../server/rooms/play.ts";
import { MemoryData, memoryStore } from "../../../server/store/memory.ts";
import { StoreError } from "../../../server/store/store.ts";
import { accept } from "../../../shared/core/result.ts";
import { valueOf } from "../../support/simulation.ts";

/** The data that the nodes of the running test share. */
export let data;

export function useSimulatedTime() {
  beforeEach(() => {
    vi.useFakeTimers({ now: 1_000_000 });
    data = new MemoryData();
  });
  afterEach(() => {
    vi.restoreAllMocks();
    vi.useRealTimers();
  });
}

export const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

export function principalOf(player, connection = null) {
  return { player, connection, limiter: UNLIMITED, isLoadTest: false };
}

export function followerOf(send) {
  return { isOpen: true, send, follows: () => false, onFollow() {}, onUnfollow() {} };
}

/** While `isDown`, its store fails. `sent` holds what it has sent, once for all its followers. */
export function startNode({ store = memoryStore(data), botDelayMs = 700 } = {}) {
  const node = { isDown: false, outageAt: 0, sent: [], logged: [] };
  const failing = (calls) =>
    Object.fromEntries(
      Object.entries(calls).map(([name, call]) => [
        name,
        async (...args) => {
          if (!node.isDown) return call(...args);
          node.outageAt = Date.now();
          throw new StoreError("No answer.");
        },
      ]),
    );
  const recorded = new WeakSet();
  function record(type, body) {
    if (!recorded.has(body)) node.sent.push({ type, ...body });
    recorded.add(body);
  }
  const [logs, leases] = [failing(store.logs), failing(store.leases)];
  const rooms = new Rooms({
    store: { ...store, logs, leases, lastOutageAt: () => node.outageAt },
    logger: pino({ level: "warn" }, { write: (line) => node.logged.push(JSON.parse(line)) }),
    metrics: NO_METRICS,
    safeguards: new Safeguards(),
    computer: new ComputerPacer(botDelayMs),
    settings: { chat: true, lobby: true, claimSeconds: 30, retentionDays: 30 },
  });
  return Object.assign(node, {
    rooms,
    types: () => node.sent.map(({ type }) => type).filter((type) => type !== "presence"),
    presence: () => node.sent.findLast(({ type }) => type === "presence"),
    create: async (player, options) =>
      valueOf(await createRoom(rooms, principalOf(player), options)).room,
    send: (room, player, command) =>
      runCommand(rooms, principalOf(player), { room }, command, accept),
    /** As that player, or as a spectator. Gives the function that stops following. */
    async follow(room, player = null) {
      const principal = principalOf(player, followerOf(record));
      valueOf(
        await (player ? joinRoom(rooms, principal, { room }) : watchRoom(rooms, principal, room)),
      );
      return () => rooms.unfollow(room, principal.connection);
    },
  });
}

/** A hunt between "hider" and "hunter" in which firing has begun. */
export async function openHunt(node, turnSeconds = null) {
  const room = await node.create("hider", { rules: { preset: "hunt", turnSeconds } });
  valueOf(await node.send(room, "hider", { type: "place", placement: { random: true } }));
  valueOf(await node.send(room, "hunter", { type: "join", name: null }));
  return room;
}
