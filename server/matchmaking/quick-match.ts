/**
 * Quick match. The store pairs tickets; each player's node then opens the pair's room, which is one
 * room however many open it, and tells its own player. Renewing a ticket is also how a node learns
 * that another has paired it.
 */
import { PRESETS, PUBLIC_TURN_SECONDS, type Preset } from "../../shared/game/rules.ts";
import { bySeat } from "../../shared/game/seat.ts";
import { accept, type Result } from "../../shared/core/result.ts";
import type { Follower } from "../rooms/audience.ts";
import { openRoom, type RoomPlan } from "../rooms/creation.ts";
import type { Rooms } from "../rooms/rooms.ts";
import type { Standing, Ticket, Tickets } from "../store/lobby.ts";
import type { Logs } from "../store/store.ts";

const RENEW_EVERY_MS = 500;
/** Load tests have queues of their own, so that no person is paired with one. */
const LOAD_TEST_SUFFIX = ":load";

type Waiter = Pick<Follower, "send">;
type Reply = Result<{ room?: string }>;

export function queueOf(preset: Preset, isLoadTest: boolean): string {
  return isLoadTest ? preset + LOAD_TEST_SUFFIX : preset;
}

export class QuickMatch {
  readonly #context: { rooms: Rooms; logs: Logs; tickets: Tickets };
  readonly #waiting = new Map<Waiter, Ticket>();
  readonly #renewing = new Set<Ticket>();
  readonly #renewals = setInterval(() => this.#renew(() => true), RENEW_EVERY_MS);

  constructor(context: { rooms: Rooms; logs: Logs; tickets: Tickets }) {
    this.#context = context;
  }

  async enter(waiter: Waiter, wanted: Ticket): Promise<Reply> {
    // The ticket that is held may have been paired already, and a new one would lose that match.
    const held = this.#waiting.get(waiter);
    const ticket = held?.queue === wanted.queue ? { ...wanted, id: held.id } : wanted;
    this.#waiting.set(waiter, ticket);
    const standing = await this.#context.tickets.step("enter", ticket);
    if (typeof standing === "object") {
      this.#renew(({ player }) => player !== ticket.player && player === standing.match[0].player);
    }
    return this.#settle(waiter, ticket, standing);
  }

  async withdraw(waiter: Waiter, player: string): Promise<Reply> {
    this.#waiting.delete(waiter);
    const none = { id: "", player, name: null, queue: "" };
    return this.#open(await this.#context.tickets.step("withdraw", none));
  }

  /** For a connection that has closed. If the store is away, the ticket runs out by itself. */
  abandon(waiter: Waiter): void {
    const ticket = this.#waiting.get(waiter);
    this.#waiting.delete(waiter);
    if (ticket) this.#context.tickets.step("abandon", ticket).catch(() => undefined);
  }

  close(): void {
    clearInterval(this.#renewals);
    for (const waiter of this.#waiting.keys()) this.abandon(waiter);
  }

  #renew(isDue: (ticket: Ticket) => boolean): void {
    for (const [waiter, ticket] of this.#waiting) {
      if (this.#renewing.has(ticket) || !isDue(ticket)) continue;
      this.#renewing.add(ticket);
      void this.#context.tickets
        .step("renew", ticket)
        .then((standing) => this.#settle(waiter, ticket, standing))
        // The next renewal tries again.
        .catch(() => undefined)
        .finally(() => this.#renewing.delete(ticket));
    }
  }

  async #settle(waiter: Waiter, ticket: Ticket, standing: Standing): Promise<Reply> {
    const reply = await this.#open(standing);
    if (standing !== "waiting" && reply.ok && this.#waiting.get(waiter) === ticket) {
      this.#waiting.delete(waiter);
      if (reply.value.room) waiter.send("matched", reply.value);
    }
    return reply;
  }

  async #open(standing: Standing): Promise<Reply> {
    if (typeof standing === "string") return accept({});
    const key = standing.match.map(({ id }) => id).join("");
    const code = await openRoom(this.#context, planMatch(standing.match), key);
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
      ...{
        origin: "quick-match",
        listed: !disposable,
        watchable: true,
        previous: null,
        disposable,
      },
    },
    occupants: bySeat((seat) => ({
      player: match[seat].player,
      name: match[seat].name,
      bot: null,
    })),
  };
}
