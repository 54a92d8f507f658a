/**
 * Quick match. The store pairs tickets; each player's node then opens the pair's room, which is one
 * room however many open it, and tells its own player. Renewing a ticket is also how a node learns
 * that another has paired it.
 */
import { randomUUID } from "node:crypto";
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import {
  DUEL_PRESETS,
  PRESETS,
  PUBLIC_TURN_SECONDS,
  type Preset,
} from "../../shared/game/rules.ts";
import { shuffled } from "../../shared/game/random.ts";
import { bySeat } from "../../shared/game/seat.ts";
import { accountKindOf, isAccount } from "../../shared/room/player-id.ts";
import { noDatabase } from "../database/no-database.ts";
import { secureRandom } from "../ops/secure-random.ts";
import type { Follower } from "../rooms/live/followers.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import { commandKey } from "../rooms/log/digests.ts";
import { maxRoomBytes } from "../rooms/log/size.ts";
import { openRoom, type RoomPlan } from "../rooms/open.ts";
import type { Player } from "../rooms/principal.ts";
import type { Ticket, Tickets, TicketStatus, TicketStep } from "../store/lobby.ts";

const RENEW_EVERY_MS = 500;
const DUELS: readonly string[] = DUEL_PRESETS;

type Reply = Result<{ room?: string }>;

export class QuickMatch {
  readonly #rooms: Rooms;
  readonly #ratedTickets: Tickets | undefined;
  /** The tickets that this node renews, each for as long as its connection is open. */
  readonly #held = new Map<Follower, Ticket>();
  readonly #enteredAt = new WeakMap<Ticket, number>();
  readonly #renewing = new Set<Ticket>();
  readonly #renewals = setInterval(() => this.#renew(() => true), RENEW_EVERY_MS);

  constructor(rooms: Rooms, ratedTickets?: Tickets) {
    this.#rooms = rooms;
    this.#ratedTickets = ratedTickets;
  }

  /** Without a connection nothing renews the ticket: call again with the same `id` to keep it. */
  async queue(
    principal: Player,
    {
      id,
      preset,
      name,
      rated = false,
    }: { id?: string; preset: string; name?: string; rated?: boolean },
  ): Promise<Reply> {
    const { player, accountName, limiter, connection } = principal;
    if (!this.#rooms.context.settings.lobby) {
      return refuse("not-allowed", "This server has no quick match.", { cause: "lobby-off" });
    }
    if (rated && !this.#ratedTickets) return noDatabase();
    if (rated && !isAccount(player)) return refuse("not-signed-in");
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

    const queue = queueFor(principal, preset, rated);
    // The ticket that is held may have been paired already, and a new id would lose that match.
    const held = connection && this.#held.get(connection);
    const key = held?.queue === queue ? held.id : commandKey(player, "queue", id ?? randomUUID());
    const ticket: Ticket = { id: key, player, name: accountName ?? name ?? null, queue };
    // A new ticket replaces the old one only among its own kind.
    if (held && isRated(held) !== rated) this.#abandon(connection, held);
    if (connection) this.#held.set(connection, ticket);
    this.#enteredAt.set(ticket, (held && this.#enteredAt.get(held)) ?? performance.now());

    let reply: Reply | undefined;
    try {
      const waiting = principal.isLoadTest ? null : await this.#restrict(ticket);
      // Meanwhile the player may have withdrawn, or left.
      const isGone = connection !== null && this.#held.get(connection)?.id !== ticket.id;
      if (isGone) return (reply = waiting ?? accept({}));
      return (reply = waiting ?? (await this.#enter(connection, ticket)));
    } finally {
      // The player is told that they are not queueing, so nobody may be paired with them.
      if (!reply?.ok) this.#abandon(connection, ticket);
    }
  }

  /** With the `id` of a `queue`, no older match is reported, and that `queue` is void if it comes late. */
  async unqueue({ player, connection }: Player, queueId?: string): Promise<Reply> {
    const held = connection && this.#held.get(connection);
    if (connection) this.#held.delete(connection);
    const key = queueId === undefined ? "" : commandKey(player, "queue", queueId);
    const mayBeRated = this.#ratedTickets && isAccount(player) && (!held || isRated(held));
    const statuses = await Promise.all(
      (mayBeRated ? [":rated", ""] : [""]).map((queue) =>
        this.#step("withdraw", { id: key, player, name: null, queue }),
      ),
    );
    const match = statuses.find((status) => {
      return (
        typeof status === "object" && (key === "" || status.match.some(({ id }) => id === key))
      );
    });
    return this.#openMatch(match ?? "withdrawn");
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

  #step(step: TicketStep, ticket: Ticket): Promise<TicketStatus> {
    const rated = isRated(ticket) ? this.#ratedTickets : undefined;
    return (rated ?? this.#rooms.context.store.tickets).step(step, ticket);
  }

  /** Tells the ticket whom to avoid, and gives the refusal if its player has to wait. */
  async #restrict(ticket: Ticket): Promise<Refused | null> {
    const { restrictions } = this.#rooms.context.safeguards;
    this.#renewing.add(ticket);
    const [refused, blocked] = await Promise.all([
      restrictions.checkAbandonments(ticket.player),
      restrictions.blockedBy(ticket.player),
    ]);
    this.#renewing.delete(ticket);
    if (blocked.length > 0) ticket.avoids = blocked;
    return refused;
  }

  async #enter(connection: Follower | null, ticket: Ticket): Promise<Reply> {
    const status = await this.#step("enter", ticket);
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
    this.#step("abandon", ticket).catch(() => undefined);
  }

  #renew(isDue: (ticket: Ticket) => boolean): void {
    for (const [connection, ticket] of this.#held) {
      if (this.#renewing.has(ticket) || !isDue(ticket)) continue;
      this.#renewing.add(ticket);
      void this.#step("renew", ticket)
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
      if (!reply.value.room) return reply;
      connection.send("matched", reply.value);
      this.#rooms.context.metrics.matched(performance.now() - (this.#enteredAt.get(ticket) ?? 0));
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

/** Load tests have queues of their own, so that no person is paired with one. So have rated bots. */
function queueFor({ player, isLoadTest }: Player, preset: string, rated: boolean): string {
  const isBot = accountKindOf(player) === "bot";
  return [preset, rated && "rated", rated && isBot && "bots", isLoadTest && "load"]
    .filter(Boolean)
    .join(":");
}

function isRated({ queue }: Ticket): boolean {
  return queue.split(":").includes("rated");
}

function planMatch(match: [Ticket, Ticket]): RoomPlan {
  const [preset, ...traits] = match[0].queue.split(":") as [Preset, ...string[]];
  const [disposable, rated] = [traits.includes("load"), isRated(match[0])];
  const seated = rated ? (shuffled(match, secureRandom) as [Ticket, Ticket]) : match;
  return {
    opening: {
      rules: { ...PRESETS[preset], turnSeconds: PUBLIC_TURN_SECONDS },
      origin: "quick-match",
      listed: !disposable,
      watchable: true,
      previous: null,
      disposable,
      ...(rated && { rated }),
    },
    occupants: bySeat((seat) => {
      const { player, name } = seated[seat];
      return { player, name, bot: null };
    }),
  };
}
