/**
 * One simulated player or spectator, whose connection lasts from game to game. It uses the SDK's
 * `Connection` and not its `Room`, which would repair lost events before they could be counted.
 */
import type { Seat } from "../../shared/game/seat.ts";
import type { FieldsOf, ReplyOf } from "../../shared/protocol/commands.ts";
import { Connection } from "../sdk/connection.ts";
import { BattleshipError } from "../sdk/errors.ts";
import { connectSocketIo } from "../sdk/transport.ts";
import { newSecret } from "../sdk/secret.ts";
import { connectWebSocket } from "./websocket-transport.ts";
import type { Plan } from "./plan.ts";
import type { ExpectedGame } from "./expected-game.ts";
import type { Recorder } from "./recorder.ts";
import { EventChecker } from "./event-checker.ts";

interface FollowedRoom {
  checker: EventChecker;
  /** Whether it has had a view on this connection, after which it must get every event. */
  isFollowing: boolean;
  viewRequest: Promise<void> | null;
}

export class SimulatedClient {
  readonly #connection: Connection;
  readonly #seat: Seat | null;
  readonly #recorder: Recorder;
  readonly #rooms = new Map<string, FollowedRoom>();
  #isOnline = false;
  #lostAt: number | null = null;

  constructor(url: string, seat: Seat | null, { transport, loadToken }: Plan, recorder: Recorder) {
    this.#seat = seat;
    this.#recorder = recorder;
    const secret = seat === null ? undefined : newSecret();
    const connect = transport === "websocket" ? connectWebSocket : connectSocketIo;
    this.#connection = new Connection(url, { secret, loadToken, transports: [transport] }, connect);
    this.#connection.onRetry.add((cause) => recorder.retry(cause));
    this.#connection.onMessage.add((name, body) => this.#receive(name, body));
    this.#connection.onStatus.add((status) => {
      if (status === "offline") this.#handleDisconnect();
    });
    this.#connection.onConnect.add(() => {
      this.#isOnline = true;
      recorder.online++;
      for (const [room, followed] of this.#rooms) this.#refreshView(room, followed);
      this.#recordReconnect();
    });
  }

  /** Whether it has seen all that has happened in its rooms. */
  get isCurrent(): boolean {
    return [...this.#rooms.values()].every(
      (followed) => followed.isFollowing && followed.checker.isCurrent,
    );
  }

  hasSeenAll(room: string): boolean {
    return this.#rooms.get(room)?.checker.isCurrent ?? true;
  }

  async create(fields: FieldsOf<"create">, expected: ExpectedGame): Promise<string> {
    const onAccept = ({ view }: ReplyOf<"create">): void => {
      const checker = new EventChecker(expected, this.#seat, this.#recorder);
      this.#rooms.set(view.room, { checker, isFollowing: true, viewRequest: null });
      checker.view(view, true);
    };
    return (await this.#connection.send("create", fields, { onAccept, retryRateLimited: true }))
      .view.room;
  }

  enter(room: string, expected: ExpectedGame): Promise<void> {
    const checker = new EventChecker(expected, this.#seat, this.#recorder);
    const followed = { checker, isFollowing: false, viewRequest: null };
    this.#rooms.set(room, followed);
    return this.#requestView(room, followed);
  }

  act<Name extends "place" | "fire">(name: Name, fields: FieldsOf<Name>): Promise<ReplyOf<Name>> {
    // Wait for the view first, or this command's own events would be merged into it unchecked.
    const prepare = async (): Promise<void> => {
      await this.#rooms.get(fields.room)?.viewRequest;
    };
    return this.#connection.send(name, fields, { prepare, retryRateLimited: true });
  }

  /**
   * Requests a view where the client is behind. A lost last event leaves no gap in `seq` to detect.
   */
  checkForLostEvents(only?: string): void {
    for (const [room, followed] of this.#rooms) {
      if (room === (only ?? room) && !followed.checker.isCurrent) this.#refreshView(room, followed);
    }
  }

  async leave(room: string): Promise<void> {
    const followed = this.#rooms.get(room);
    if (!followed) return;
    while (followed.viewRequest) await followed.viewRequest.catch(() => undefined);
    // It goes on listening until the reply, in case the last event comes twice.
    await this.#connection.unfollow(room);
    this.#rooms.delete(room);
    this.#recordReconnect();
  }

  drop(): void {
    this.#connection.drop();
  }

  close(): void {
    for (const { checker } of this.#rooms.values()) checker.recordMissingShots();
    if (!this.isCurrent) this.#recorder.error("left-behind");
    this.#recordOfflineTime();
    this.#rooms.clear();
    this.#connection.close();
  }

  #receive(name: string, body: { room: string }): void {
    const followed = this.#rooms.get(body.room);
    if (!followed) return;
    if (name === "view") {
      followed.checker.view(body, true);
    } else if (name === "dropped") {
      followed.isFollowing = false;
      this.#refreshView(body.room, followed);
    } else if ("seq" in body) {
      followed.checker.event(name, body);
    }
  }

  #requestView(room: string, followed: FollowedRoom): Promise<void> {
    const onAccept = ({ view }: ReplyOf<"watch">): void => {
      followed.checker.view(view, !followed.isFollowing);
      followed.isFollowing = true;
      followed.viewRequest = null;
      this.#recordReconnect();
    };
    const role = this.#seat === null ? "watch" : "join";
    followed.viewRequest = this.#connection
      .send(role, { room }, { onAccept, retryRateLimited: true })
      .then(
        () => undefined,
        (error: unknown) => {
          followed.viewRequest = null;
          this.#rooms.delete(room);
          this.#recordReconnect();
          throw error;
        },
      );
    return followed.viewRequest;
  }

  #refreshView(room: string, followed: FollowedRoom): void {
    if (followed.viewRequest) return;
    this.#requestView(room, followed).catch((error: unknown) =>
      countFailure(this.#recorder, error),
    );
  }

  #handleDisconnect(): void {
    if (!this.#isOnline) return;
    this.#isOnline = false;
    this.#recorder.online--;
    this.#lostAt ??= performance.now();
    for (const followed of this.#rooms.values()) followed.isFollowing = false;
  }

  #recordReconnect(): void {
    if (this.#lostAt === null || !this.#isOnline) return;
    for (const followed of this.#rooms.values()) if (!followed.isFollowing) return;
    this.#recorder.counts.reconnects++;
    this.#recordOfflineTime();
  }

  #recordOfflineTime(): void {
    if (this.#lostAt === null) return;
    const { counts } = this.#recorder;
    const awayMs = performance.now() - this.#lostAt;
    counts.longestReconnectMs = Math.max(counts.longestReconnectMs, awayMs);
    this.#lostAt = null;
  }
}

/** Counts a refusal under its code, but not a command that was cut off by the end of the test. */
export function countFailure(recorder: Recorder, error: unknown): void {
  if (!(error instanceof BattleshipError)) throw error;
  if (error.code !== "closed") recorder.error(error.code);
}
