/**
 * Quick match. The store pairs tickets; each player's node then opens the pair's room, which is one
 * room however many open it, and tells its own player. Renewing a ticket is also how a node learns
 * that another has paired it.
 */
import { randomUUID } from "node:crypto";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { PRESETS, PUBLIC_TURN_SECONDS, type Preset } from "../../shared/game/rules.ts";
import { bySeat } from "../../shared/game/seat.ts";
import type { Follower } from "../rooms/live/followers.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import { commandKey } from "../rooms/log/digests.ts";
import { maxRoomBytes } from "../rooms/log/size.ts";
import { openRoom, type RoomPlan } from "../rooms/open.ts";
import type { Player } from "../rooms/principal.ts";
import type { Ticket, Tickets, TicketStatus } from "../store/lobby.ts";

const RENEW_EVERY_MS = 500;
/** Load tests have queues of their own, so that no person is paired with one. */
const LOAD_TEST_SUFFIX = ":load";
const DUELS = Object.entries(PRESETS).flatMap(([name, { mode }]) => (mode === "duel" ? name : []));

type Reply = Result<{ room?: string }>;

export class QuickMatch {
  readonly #rooms: Rooms;
  readonly #tickets: Tickets;
  /** The tickets that this node renews, each for as long as its connection is open. */
  readonly #held = new Map<Follower, Ticket>();
  readonly #renewing = new Set<Ticket>();
  readonly #renewals = setInterval(() => this.#renew(() => true), RENEW_EVERY_MS);

  constructor(rooms: Rooms) {
    this.#rooms = rooms;
    this.#tickets = rooms.context.store.tickets;
  }

  /** Without a connection nothing renews the ticket: call again with the same `id` to keep it. */
  async queue(
    { player, limiter, isLoadTest, connection }: Player,
    { id, preset, name }: { id?: string; preset: string; name?: string },
  ): Promise<Reply> {
    if (!DUELS.includes(preset)) {
      const message = `A quick match is one of ${DUELS.join(", ")}.`;
      return refuse("bad-rules", message, { field: "preset", cause: "not-a-duel" });
    }
    const refused =
      connection?.isOpen === false
        ? refuse("unavailable")
        : (limiter.chargeNewRoom() ??
          limiter.chargeStorage(maxRoomBytes(PRESETS[preset as Preset])));
    if (refused) return refused;

    const queue = isLoadTest ? preset + LOAD_TEST_SUFFIX : preset;
    // The ticket that is held may have been paired already, and a new id would lose that match.
    const held = connection && this.#held.get(connection);
    const key = held?.queue === queue ? held.id : commandKey(player, "queue", id ?? randomUUID());
    const ticket = { id: key, player, name: name ?? null, queue };
    if (connection) this.#held.set(connection, ticket);

    let reply: Reply | undefined;
    try {
      return (reply = await this.#enter(connection, ticket));
    } finally {
      // The player is told that they are not queueing, so nobody may be paired with them.
      if (!reply?.ok) this.#abandon(connection, ticket);
    }
  }

  /** With the `id` of a `queue`, no older match is reported, and that `queue` is void if it comes late. */
  async unqueue({ player, connection }: Player, queueId?: string): Promise<Reply> {
    if (connection) this.#held.delete(connection);
    const key = queueId === undefined ? "" : commandKey(player, "queue", queueId);
    const status = await this.#tickets.step("withdraw", { id: key, player, name: null, queue: "" });
    const isOlder =
      key !== "" && typeof status === "object" && status.match.every(({ id }) => id !== key);
    return isOlder ? accept({}) : this.#openMatch(status);
  }

  /** Ends the ticket of a connection that has closed. */
  release(connection: Follower): void {
    const ticket = this.#held.get(connection);
    if (ticket) this.#abandon(connection, ticket);
  }

  close(): void {
    clearInterval(this.#renewals);
    for (const connection of this.#held.keys()) this.release(connection);
  }

  async #enter(connection: Follower | null, ticket: Ticket): Promise<Reply> {
    const status = await this.#tickets.step("enter", ticket);
    if (typeof status === "object") {
      // If the opponent waits on this node too, they need not wait for their next renewal.
      this.#renew(({ player }) => player !== ticket.player && player === status.match[0].player);
    }
    return this.#settle(connection, ticket, status);
  }

  /** If the store is unreachable, the ticket runs out by itself. */
  #abandon(connection: Follower | null, ticket: Ticket): void {
    if (connection) {
      if (this.#held.get(connection) !== ticket) return;
      this.#held.delete(connection);
    }
    this.#tickets.step("abandon", ticket).catch(() => undefined);
  }

  #renew(isDue: (ticket: Ticket) => boolean): void {
    for (const [connection, ticket] of this.#held) {
      if (this.#renewing.has(ticket) || !isDue(ticket)) continue;
      this.#renewing.add(ticket);
      void this.#tickets
        .step("renew", ticket)
        .then((status) => this.#settle(connection, ticket, status))
        // The next renewal tries again.
        .catch(() => undefined)
        .finally(() => this.#renewing.delete(ticket));
    }
  }

  async #settle(connection: Follower | null, ticket: Ticket, status: TicketStatus): Promise<Reply> {
    const reply = await this.#openMatch(status);
    if (status !== "waiting" && reply.ok && connection && this.#held.get(connection) === ticket) {
      this.#held.delete(connection);
      if (reply.value.room) connection.send("matched", reply.value);
    }
    return reply;
  }

  async #openMatch(status: TicketStatus): Promise<Reply> {
    if (typeof status === "string") return accept({});
    const key = status.match.map(({ id }) => id).join("");
    const code = await openRoom(this.#rooms, planMatch(status.match), key);
    return code.ok ? accept({ room: code.value }) : code;
  }
}

function planMatch(match: [Ticket, Ticket]): RoomPlan {
  const { queue } = match[0];
  const preset = queue.replace(LOAD_TEST_SUFFIX, "") as Preset;
  const disposable = queue !== preset;
  return {
    opening: {
      rules: { ...PRESETS[preset], turnSeconds: PUBLIC_TURN_SECONDS },
      origin: "quick-match",
      listed: !disposable,
      watchable: true,
      previous: null,
      disposable,
    },
    occupants: bySeat((seat) => {
      const { player, name } = match[seat];
      return { player, name, bot: null };
    }),
  };
}
