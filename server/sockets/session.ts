/** One connection: who it is, what it may still spend, and which rooms it follows. */
import type { Socket } from "socket.io";
import { LIMITS } from "../../shared/core/limits.ts";
import { refuse, type Result } from "../../shared/core/result.ts";
import type { Allowance } from "../limits/allowance.ts";
import type { Follower } from "../rooms/audience.ts";
import { playerOf } from "../rooms/log/digests.ts";
import { Outlet } from "./outlet.ts";
import { eventPacket, replyPacket } from "./packets.ts";

export class Session implements Follower {
  /** Null for a connection with no usable secret, which can only watch. */
  readonly player: string | null;
  readonly allowance: Allowance;
  readonly isLoadTest: boolean;
  readonly followed = new Set<string>();
  readonly #socket: Socket;
  readonly #outlet: Outlet;
  #aboutToFollow = 0;

  constructor(socket: Socket, allowance: Allowance, isLoadTest: boolean) {
    const secret: unknown = socket.handshake.auth.secret;
    this.player = isSecret(secret) ? playerOf(secret) : null;
    this.allowance = allowance;
    this.isLoadTest = isLoadTest;
    this.#socket = socket;
    this.#outlet = new Outlet(socket.conn);
  }

  get isConnected(): boolean {
    return this.#socket.connected;
  }

  /** Keeps a place among the followed rooms during `work`, so that parallel commands cannot pass it. */
  async withPlaceFor<T>(room: string | null, work: () => Promise<Result<T>>): Promise<Result<T>> {
    if (room !== null && this.followed.has(room)) return work();
    if (this.followed.size + this.#aboutToFollow >= LIMITS.roomsPerConnection) {
      const message = `A connection follows at most ${LIMITS.roomsPerConnection} rooms. Leave one first.`;
      return refuse("too-large", message);
    }
    this.#aboutToFollow++;
    try {
      return await work();
    } finally {
      this.#aboutToFollow--;
    }
  }

  send(name: string, body: object): void {
    this.#outlet.send(eventPacket(name, body));
  }

  reply(id: number, body: object): void {
    this.#outlet.send(replyPacket(id, body));
  }

  onFollow(room: string): void {
    this.followed.add(room);
  }

  onUnfollow(room: string): void {
    this.followed.delete(room);
  }
}

function isSecret(secret: unknown): secret is string {
  return (
    typeof secret === "string" &&
    secret.length >= LIMITS.minSecretCharacters &&
    secret.length <= LIMITS.maxSecretCharacters
  );
}
