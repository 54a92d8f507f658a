/**
 * The transports that carry no socket: their handshake is unfinished, or the socket was refused or
 * has left. Over long polling one request makes such a transport, and it then costs its client
 * nothing, so they must not keep anyone else out.
 */
import { terminate, type EngineSocket } from "./transport-guard.ts";

const HANDSHAKE_TIMEOUT_MS = 10_000;
/** Longer than a handshake takes on any ordinary link. */
const OVERDUE_MS = 2000;

interface Handshake {
  address: string;
  startedAt: number;
  timer: NodeJS.Timeout;
}

export class Handshakes {
  readonly #all = new WeakMap<EngineSocket, Handshake>();
  /** Each set has the oldest first. */
  readonly #byAddress = new Map<string, Set<EngineSocket>>();

  countFrom(address: string): number {
    return this.#byAddress.get(address)?.size ?? 0;
  }

  add(socket: EngineSocket, address: string): void {
    if (socket.readyState === "closed" || this.#all.has(socket)) return;
    const timer = setTimeout(terminate, HANDSHAKE_TIMEOUT_MS, socket).unref();
    this.#all.set(socket, { address, startedAt: performance.now(), timer });
    this.#byAddress.set(address, (this.#byAddress.get(address) ?? new Set()).add(socket));
  }

  /** Over long polling, the handshake is over only when the client has fetched its reply. */
  finish(socket: EngineSocket): void {
    const { writeBuffer } = socket as unknown as { writeBuffer: unknown[] };
    if (writeBuffer.length === 0) this.delete(socket);
    else socket.once("flush", () => socket.readyState === "open" && this.delete(socket));
  }

  delete(socket: EngineSocket): void {
    const handshake = this.#all.get(socket);
    if (!handshake) return;
    clearTimeout(handshake.timer);
    this.#all.delete(socket);
    const sockets = this.#byAddress.get(handshake.address);
    sockets?.delete(socket);
    if (sockets?.size === 0) this.#byAddress.delete(handshake.address);
  }

  /**
   * Closes the oldest transport of the address that has the most, if that is more than its share
   * or the transport is overdue. Otherwise newcomers to a full node would only displace each other.
   */
  evictFor(newcomer: string): boolean {
    let most = new Set<EngineSocket>();
    for (const sockets of this.#byAddress.values()) if (sockets.size > most.size) most = sockets;
    const [oldest] = most;
    const handshake = oldest && this.#all.get(oldest);
    if (!handshake) return false;
    const isOverdue = performance.now() - handshake.startedAt >= OVERDUE_MS;
    if (!isOverdue && most.size <= this.countFrom(newcomer) + 1) return false;
    terminate(oldest);
    return true;
  }
}
