/** A followed room: a view that stays current through any loss of connection, and its commands. */
import type { Cell } from "../../shared/game/cell.ts";
import type { Ship } from "../../shared/game/ship.ts";
import { catchUp, sinceOf, type CatchUp } from "../../shared/protocol/catch-up.ts";
import type {
  CommandName,
  FieldsOf,
  FireReply,
  Placement,
  RematchOptions,
  ReplyOf,
} from "../../shared/protocol/commands.ts";
import type { GameRecord, RoomEvent } from "../../shared/protocol/events.ts";
import type { Presence, View } from "../../shared/protocol/view.ts";
import { foldEvent, foldPresence } from "../../shared/room/fold.ts";
import { BackoffTimer } from "./backoff-timer.ts";
import { NEWER_FORMAT, type Connection } from "./connection.ts";
import { BattleshipError, closedError } from "./errors.ts";
import { awaitRematch } from "./rematch.ts";
import { Listeners } from "./listeners.ts";
import type { Abortable, Room } from "./room.ts";
import type { ServerClock } from "./server-clock.ts";
import { hasLargeView, isLargePlacement } from "./transfer-size.ts";

/** Any other event comes from a later server, and `foldEvent` cannot tell what it changes. */
const KNOWN_EVENTS: Record<RoomEvent["type"], true> = {
  joined: true,
  placed: true,
  turn: true,
  miss: true,
  hit: true,
  sunk: true,
  ended: true,
  chat: true,
  peeked: true,
  rematch: true,
  withdrawn: true,
  unseated: true,
  reseated: true,
  revealed: true,
  closed: true,
  reopened: true,
};

/** The wait before fetching a view after an unknown event. */
const REFRESH_DELAY = { firstMs: 50, longestMs: 2000 };

/** Whether a message that names a room is one that keeps its view current. */
export function isRoomMessage(name: string, body: object): boolean {
  const isEvent = "seq" in body && typeof body.seq === "number";
  return isEvent || name === "view" || name === "presence" || name === "dropped";
}

/** What a room uses of its client, or of a game that runs in the page. */
export interface RoomContext {
  connection: Pick<Connection, "send" | "unfollow" | "leaveNode">;
  clock: Pick<ServerClock, "now" | "roundTripMs">;
  follow: (role: "join" | "watch", fields: { room: string }) => Promise<Room>;
}

export class FollowedRoom implements Room {
  readonly code: string;
  readonly #connection: RoomContext["connection"];
  readonly #context: RoomContext;
  readonly #onView = new Listeners<[View]>();
  readonly #onEvent = new Listeners<[RoomEvent, View]>();
  readonly #onClose = new Listeners<[Error]>();
  readonly #closing = new AbortController();
  readonly #refreshTimer = new BackoffTimer(() => this.rejoin(), REFRESH_DELAY);
  #view: View;
  #rejoining: Promise<void> | null = null;
  #lastCommand: Promise<unknown> = Promise.resolve();

  constructor(context: RoomContext, view: View) {
    this.code = view.room;
    this.#connection = context.connection;
    this.#context = context;
    this.#view = view;
  }

  get view(): View {
    return this.#view;
  }

  now(): number {
    return this.#context.clock.now();
  }

  get roundTripMs(): number {
    return this.#context.clock.roundTripMs;
  }

  onView(listener: (view: View) => void): () => void {
    return this.#onView.add(listener);
  }

  onEvent(listener: (event: RoomEvent, view: View) => void): () => void {
    return this.#onEvent.add(listener);
  }

  onClose(listener: (reason: Error) => void): () => void {
    return this.#onClose.add(listener);
  }

  async until(test: (view: View) => boolean): Promise<View> {
    while (!test(this.#view)) {
      this.#closing.signal.throwIfAborted();
      const passed = await this.#nextPassing(test);
      if (passed) return passed;
    }
    return this.#view;
  }

  untilTurnOrEnd(): Promise<View> {
    return this.until(
      ({ phase, turn, you }) => phase === "ended" || (you !== null && turn === you),
    );
  }

  async place(placement: Placement): Promise<Ship[]> {
    const fields = { room: this.code, ...placement };
    return (await this.#command("place", fields, isLargePlacement(placement))).ships;
  }

  async fire(aim: Cell | Cell[]): Promise<FireReply> {
    const cells = [aim].flat().map(({ row, col }) => ({ row, col }));
    const fields = { room: this.code, cells, after: this.#view.seq };
    const { seq, results } = await this.#command("fire", fields);
    return { seq, results };
  }

  async resign(): Promise<void> {
    await this.#command("resign", { room: this.code });
  }

  async claim(): Promise<void> {
    await this.#command("claim", { room: this.code });
  }

  async unseat(): Promise<void> {
    await this.#command("unseat", { room: this.code });
  }

  async chat(text: string): Promise<void> {
    await this.#command("chat", { room: this.code, text });
  }

  async rematch({ withdraw, waitForBoth }: RematchOptions = {}): Promise<void> {
    await this.#command("rematch", { room: this.code, withdraw, waitForBoth });
  }

  async followRematch(options: RematchOptions & Abortable = {}): Promise<Room | null> {
    const room = await awaitRematch(this, options);
    if (room === null) return null;
    // First, because a connection follows a limited number of rooms.
    await this.leave();
    return this.#context.follow(this.#role, { room });
  }

  async peek(): Promise<Ship[]> {
    return (await this.#command("peek", { room: this.code })).ships;
  }

  async record(): Promise<GameRecord> {
    return (await this.#command("record", { room: this.code }, true)).record;
  }

  async leave(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.close(closedError());
    await this.#connection.unfollow(this.code);
  }

  /** Takes a message for which `isRoomMessage` holds. */
  receive(name: string, body: object): void {
    if (name === "view") this.adopt(body as View);
    else if (name === "dropped") this.#handleDrop(body);
    else if (name === "presence") this.#setView(foldPresence(this.#view, body as Presence));
    else this.#receiveEvent({ ...body, type: name } as RoomEvent);
  }

  /** Takes a whole view, which covers every event that arrived before it. */
  adopt(view: View): void {
    this.#refreshTimer.cancel();
    this.#setView(view);
  }

  /** Follows the room again in the same role, which gives a fresh view. A refusal closes it. */
  rejoin(needsNewerNode = false): void {
    // It cannot change, and each view of it costs the server a read of its database.
    if (this.#view.archived) return;
    this.#rejoining ??= this.#follow(needsNewerNode).catch((error: unknown) => {
      this.close(error as Error);
    });
  }

  close(reason: Error): void {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort(reason);
    this.#refreshTimer.cancel();
    this.#onClose.call(reason);
  }

  get #role(): "join" | "watch" {
    return this.#view.you === null ? "watch" : "join";
  }

  #handleDrop({ cause }: { cause?: string }): void {
    if (cause === "unseated") {
      const message = "The host has freed your seat in this room.";
      this.close(new BattleshipError({ code: "not-allowed", message, details: { cause } }));
    } else {
      this.rejoin(cause === NEWER_FORMAT);
    }
  }

  async #follow(needsNewerNode: boolean): Promise<void> {
    const { signal } = this.#closing;
    if (needsNewerNode) await this.#connection.leaveNode(signal);
    const earlier = this.#view;
    const since = sinceOf(
      earlier.seq,
      earlier.seats.map((seat) => seat?.shots ?? []),
    );
    const onAccept = (reply: CatchUp): void => {
      this.#rejoining = null;
      this.adopt(catchUp(earlier, reply));
    };
    await this.#connection.send(
      this.#role,
      { room: this.code, since },
      { onAccept, signal, retryRateLimited: true, isLarge: hasLargeView(this.#view) },
    );
  }

  #receiveEvent(event: RoomEvent): void {
    if (event.seq > this.#view.seq + 1) this.rejoin();
    if (event.seq !== this.#view.seq + 1) return;
    if (!Object.hasOwn(KNOWN_EVENTS, event.type)) this.#refreshTimer.request();
    const view = foldEvent(this.#view, event);
    this.#view = view;
    this.#onEvent.call(event, view);
    this.#onView.call(view);
  }

  #setView(view: View): void {
    this.#view = view;
    this.#onView.call(view);
  }

  /** Null if the room closes first. */
  #nextPassing(test: (view: View) => boolean): Promise<View | null> {
    return new Promise((resolve) => {
      const finish = (view: View | null): void => {
        for (const stop of stops) stop();
        resolve(view);
      };
      const stops = [
        this.onView((view) => {
          if (test(view)) finish(view);
        }),
        this.onClose(() => {
          finish(null);
        }),
      ];
    });
  }

  #command<Name extends CommandName>(
    name: Name,
    fields: FieldsOf<Name>,
    isLarge = false,
  ): Promise<ReplyOf<Name>> {
    // Rejoining first means that, when the reply comes, the view holds what the command did.
    const prepare = async (): Promise<void> => {
      await this.#rejoining;
    };
    const options = { prepare, signal: this.#closing.signal, isLarge };
    const reply = this.#lastCommand.then(() => this.#connection.send(name, fields, options));
    this.#lastCommand = reply.catch(() => undefined);
    return reply;
  }
}
