/** One simulated player or spectator, whose connection lasts from game to game. */
import type { CatchUp, Since } from "../../../shared/protocol/catch-up.ts";
import type { FieldsOf, ReplyOf } from "../../../shared/protocol/commands.ts";
import type { Recorder } from "../recorder.ts";
import { MeasuredConnection, type Identity } from "./measured-connection.ts";
import { countFailure, type Place } from "./simulation.ts";

/** Checks what one client is sent of one game. */
export interface Checker {
  /** Whether it has seen all that is known to have happened. */
  readonly isCurrent: boolean;
  /** What the client need not be sent again. */
  readonly since: Since | undefined;
  event(name: string, event: Record<string, unknown>): void;
  /** With `mayBeAhead` the client was offline, so events that the view skips are not lost. */
  view(reply: CatchUp, mayBeAhead: boolean): void;
  /** Records the wait so far of each shot that never arrived, as a lower bound on its latency. */
  recordMissingShots(): void;
}

interface FollowedRoom {
  checker: Checker;
  /** Whether it has had a view on this connection, after which it must get every event. */
  isFollowing: boolean;
  viewRequest: Promise<void> | null;
}

export class SimulatedClient {
  readonly connection: MeasuredConnection;
  readonly #role: "join" | "watch";
  readonly #recorder: Recorder;
  readonly #rooms = new Map<string, FollowedRoom>();

  /** With no identity it is a spectator. */
  constructor(place: Place, position: number, identity: Identity | null) {
    this.#role = identity ? "join" : "watch";
    this.#recorder = place.recorder;
    this.connection = new MeasuredConnection(place, position, identity ?? {});
    this.connection.onMessage.add((name, body) => this.#receive(name, body));
    this.connection.onStatus.add((status) => {
      if (status !== "offline") return;
      for (const followed of this.#rooms.values()) followed.isFollowing = false;
    });
    this.connection.onConnect.add(() => {
      for (const [room, followed] of this.#rooms) this.#refreshView(room, followed);
      this.#noteIfBack();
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

  async create(fields: FieldsOf<"create">, checker: Checker): Promise<string> {
    const onAccept = (reply: ReplyOf<"create">): void => {
      this.#rooms.set(reply.view.room, { checker, isFollowing: true, viewRequest: null });
      checker.view(reply, true);
    };
    const options = { onAccept, timing: "create" } as const;
    return (await this.connection.command("create", fields, options)).view.room;
  }

  enter(room: string, checker: Checker): Promise<void> {
    const followed = { checker, isFollowing: false, viewRequest: null };
    this.#rooms.set(room, followed);
    return this.#requestView(room, followed, "join");
  }

  act<Name extends "place" | "fire" | "chat" | "resign">(
    name: Name,
    fields: FieldsOf<Name>,
  ): Promise<ReplyOf<Name>> {
    // Wait for the view first, or this command's own events would be merged into it unchecked.
    const prepare = async (): Promise<void> => {
      await this.#rooms.get(fields.room)?.viewRequest;
    };
    return this.connection.command(name, fields, { prepare });
  }

  /** Requests a view where the client is behind. A lost last event leaves no gap in `seq` to detect. */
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
    await this.connection.unfollow(room);
    this.#rooms.delete(room);
    this.#noteIfBack();
  }

  drop(): void {
    this.connection.dropOnPurpose();
  }

  close(): void {
    for (const { checker } of this.#rooms.values()) checker.recordMissingShots();
    if (!this.isCurrent) this.#recorder.error("left-behind");
    this.#rooms.clear();
    this.connection.close();
  }

  #receive(name: string, body: { room: string }): void {
    const followed = this.#rooms.get(body.room);
    if (!followed) return;
    if (name === "view") {
      followed.checker.view({ view: body } as CatchUp, true);
    } else if (name === "dropped") {
      followed.isFollowing = false;
      this.#refreshView(body.room, followed);
    } else if ("seq" in body) {
      followed.checker.event(name, body);
    }
  }

  #requestView(room: string, followed: FollowedRoom, timing?: "join"): Promise<void> {
    const onAccept = (reply: CatchUp): void => {
      followed.checker.view(reply, !followed.isFollowing);
      followed.isFollowing = true;
      followed.viewRequest = null;
      this.#noteIfBack();
    };
    followed.viewRequest = this.connection
      .command(this.#role, { room, since: followed.checker.since }, { onAccept, timing })
      .then(
        () => undefined,
        (error: unknown) => {
          followed.viewRequest = null;
          this.#rooms.delete(room);
          this.#noteIfBack();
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

  #noteIfBack(): void {
    for (const followed of this.#rooms.values()) if (!followed.isFollowing) return;
    this.connection.noteBackInRooms();
  }
}
