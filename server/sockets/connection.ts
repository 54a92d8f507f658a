/** One client's connection: its state, what it holds, and the messages that it is sent. */
import { LIMITS } from "../../shared/core/limits.ts";
import { refuse, type Result } from "../../shared/core/result.ts";
import { weightOf } from "../limits/rate-limiter.ts";
import type { QuickMatch } from "../matchmaking/quick-match.ts";
import type { Inboxes } from "../notifications/inboxes.ts";
import type { Follower } from "../rooms/live/followers.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Principal } from "../rooms/principal.ts";
import type { Tournaments } from "../tournaments/tournaments.ts";
import { FrameWriter } from "./frame-writer.ts";
import { eventPacket, replyPacket, type Packet } from "./packets.ts";
import { isLarge, PartSender } from "./part-sender.ts";
import { guardTransport, terminate, type EngineSocket } from "./transport-guard.ts";

/** A connection only moves down this list. Only an open one follows rooms or holds a ticket. */
type State =
  /** The transport is up, and socket.io's handshake, with its `auth`, is still to come. */
  | { name: "handshaking"; receivedWeight: number }
  /** `reserved` counts the rooms that commands under way are about to follow. */
  | { name: "open"; principal: Principal; followed: string[]; reserved: number }
  | { name: "closed" };

interface Services {
  rooms: Rooms;
  quickMatch: QuickMatch;
  withDatabase?: { inboxes: Inboxes; tournaments: Tournaments };
}

/** Room for an `auth` of 8 KiB. socket.io keeps that object for as long as the connection lasts. */
const MAX_HANDSHAKE_WEIGHT = 8;

export class Connection implements Follower {
  readonly #services: Services;
  /** As limits count it. */
  readonly address: string;
  /** Whether the client has asked for large messages in parts. */
  acceptsParts = false;
  /** Until it first follows a room. */
  isNewcomer = true;
  readonly #socket: EngineSocket;
  readonly #writer: FrameWriter;
  /** Null until the first large message, which most connections never get. */
  #parts: PartSender | null = null;
  #state: State = { name: "handshaking", receivedWeight: 0 };

  constructor(socket: EngineSocket, address: string, services: Services) {
    this.address = address;
    this.#services = services;
    this.#socket = socket;
    this.#writer = new FrameWriter(socket);
    guardTransport(socket, this);
  }

  get isHandshaking(): boolean {
    return this.#state.name === "handshaking";
  }

  get isOpen(): boolean {
    return this.#state.name === "open";
  }

  get player(): string | null {
    return this.#state.name === "open" ? this.#state.principal.player : null;
  }

  /** Ends the handshake. Null if it has ended before: a connection has one principal. */
  open(identity: Omit<Principal, "connection">): Principal | null {
    if (this.#state.name !== "handshaking") return null;
    const principal = { ...identity, connection: this };
    this.#state = { name: "open", principal, followed: [], reserved: 0 };
    this.#services.withDatabase?.inboxes.add(principal);
    return principal;
  }

  /** Releases everything that the connection holds. Commands that are under way still finish. */
  close(): void {
    const state = this.#state;
    this.#state = { name: "closed" };
    this.#parts?.close();
    if (state.name !== "open") return;
    for (const room of state.followed) this.#services.rooms.unfollow(room, this);
    this.#services.quickMatch.release(this);
    this.#services.withDatabase?.inboxes.remove(state.principal);
    this.#services.withDatabase?.tournaments.unfollow(this);
    state.principal.limiter.close();
  }

  /** Runs a command that starts following a room, within the limit even if many run in parallel. */
  async reserveRoom<T>(room: string | null, run: () => Promise<Result<T>>): Promise<Result<T>> {
    const state = this.#state;
    if (state.name !== "open") return refuse("unavailable");
    if (room !== null && state.followed.includes(room)) return run();
    const limit = LIMITS.roomsPerConnection;
    if (state.followed.length + state.reserved >= limit) {
      const message = `A connection follows at most ${limit} rooms. Leave one first.`;
      return refuse("too-large", message, { cause: "too-many-rooms", limit });
    }
    state.reserved++;
    try {
      return await run();
    } finally {
      state.reserved--;
    }
  }

  send(name: string, body: object): void {
    this.#send(eventPacket(name, body));
  }

  reply(id: number, body: object): void {
    this.#send(replyPacket(id, body));
  }

  sendNextPart(): void {
    this.#parts?.next();
  }

  follows(room: string): boolean {
    return this.#state.name === "open" && this.#state.followed.includes(room);
  }

  onFollow(room: string): void {
    this.isNewcomer = false;
    // `concat` allocates no spare room, as `push` would.
    if (this.#state.name === "open") this.#state.followed = this.#state.followed.concat(room);
  }

  onUnfollow(room: string): void {
    const state = this.#state;
    if (state.name === "open") state.followed = state.followed.filter((each) => each !== room);
  }

  chargeMessage(bytes: number): boolean {
    const state = this.#state;
    switch (state.name) {
      case "handshaking":
        return (state.receivedWeight += weightOf(bytes)) <= MAX_HANDSHAKE_WEIGHT;
      case "open":
        return state.principal.limiter.chargeMessage(bytes);
      case "closed":
        return false;
    }
  }

  #send(packet: Packet): void {
    if (this.#parts?.isBusy || (this.acceptsParts && isLarge(packet) && this.isOpen)) {
      this.#parts ??= new PartSender({
        send: (each) => this.#writer.send(each),
        terminate: () => terminate(this.#socket),
      });
      this.#parts.send(packet);
    } else {
      this.#writer.send(packet);
    }
  }
}
