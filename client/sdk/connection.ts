/** A connection to the server, which resends each command until it is answered. */
import type {
  Acknowledgement,
  CommandName,
  FieldsOf,
  ReplyOf,
} from "../../shared/protocol/commands.ts";
import { BackoffTimer } from "./backoff-timer.ts";
import { Backoff } from "./backoff.ts";
import { BattleshipError, closedError } from "./errors.ts";
import {
  connectSocketIo,
  type ConnectOptions,
  type ConnectTransport,
  type Transport,
} from "./transport.ts";
import { Listeners } from "./listeners.ts";
import { newToken } from "./secret.ts";

/** `waiting`: connected, but the server cannot serve a command just now, and it is being retried. */
export type Status = "connecting" | "online" | "waiting" | "offline" | "closed";

interface SendOptions<Name extends CommandName> {
  /** The idempotency key, for repeating an earlier command. By default a new one. */
  id?: string;
  /** Awaited before each attempt. */
  prepare?: () => Promise<void>;
  /** Called before any later event is handled, which the returned promise cannot guarantee. */
  onAccept?: (reply: ReplyOf<Name>) => void;
  /** Stops further attempts, and fails the command with the signal's reason. */
  signal?: AbortSignal;
  /** Whether `rate-limited` is retried instead of thrown. */
  retryRateLimited?: boolean;
}

/** The cause with which a node turns down a room that a later release has written. */
export const NEWER_FORMAT = "newer-format";

const RETRY_DELAY = { firstMs: 100, longestMs: 2000 };
// Long at the end, because each reconnection interrupts the client's other rooms.
const LEAVE_NODE_DELAY = { firstMs: 250, longestMs: 30_000 };

export class Connection {
  readonly onStatus = new Listeners<[status: Status]>();
  /** Every established connection starts with no rooms followed. */
  readonly onConnect = new Listeners<[]>();
  /** The messages that name a room. */
  readonly onMessage = new Listeners<[name: string, body: { room: string }]>();
  readonly onRoomlessMessage = new Listeners<[name: string, body: unknown]>();
  /** Each failure that leads to a retry: a refusal's code, or else a message. */
  readonly onRetry = new Listeners<[cause: string]>();
  readonly #transport: Transport;
  readonly #idPrefix = newToken(12);
  readonly #leaveNodeTimer = new BackoffTimer(() => this.drop(), LEAVE_NODE_DELAY);
  #leaveNodeRequests = 0;
  #commandCount = 0;
  #waitingCommands = 0;
  #status: Status = "connecting";

  constructor(url: string, options: ConnectOptions, connect: ConnectTransport = connectSocketIo) {
    this.#transport = connect(url, options, {
      onConnect: () => {
        this.#setConnectedStatus();
        this.onConnect.call();
      },
      onLoss: (cause) => {
        this.#setStatus("offline");
        if (cause !== undefined) this.onRetry.call(cause);
      },
      onEvent: (name, body) => {
        if (namesRoom(body)) this.onMessage.call(name, body);
        else this.onRoomlessMessage.call(name, body);
      },
    });
  }

  get status(): Status {
    return this.#status;
  }

  newId(): string {
    return this.#idPrefix + (this.#commandCount++).toString(36);
  }

  /** Sends a command with one `id` until it is answered, so that it acts exactly once. */
  async send<Name extends CommandName>(
    name: Name,
    fields: FieldsOf<Name>,
    {
      id = this.newId(),
      prepare,
      onAccept,
      signal,
      retryRateLimited = false,
    }: SendOptions<Name> = {},
  ): Promise<ReplyOf<Name>> {
    const command = { ...fields, id };
    const backoff = new Backoff(RETRY_DELAY.firstMs, RETRY_DELAY.longestMs);
    let isWaiting = false;
    try {
      for (let attempts = 1; ; attempts++) {
        await this.#untilConnected(signal);
        await prepare?.();
        signal?.throwIfAborted();
        const reply = await this.#attempt(name, command, onAccept);
        if (reply?.ok) return reply;
        if (!reply) continue;
        const { code, details } = reply.error;
        // An earlier attempt may have acted, and `rate-limited` does not tell whether it did.
        const retriesRateLimit = retryRateLimited || attempts > 1;
        if (code !== "unavailable" && !(code === "rate-limited" && retriesRateLimit)) {
          throw new BattleshipError(reply.error);
        }
        this.onRetry.call(code);
        if (!isWaiting) this.#countWaiting(1);
        isWaiting = true;
        if (details?.cause === NEWER_FORMAT) await this.leaveNode(signal);
        else await this.#pause(backoff.nextDelayMs(), signal);
      }
    } finally {
      if (isWaiting) this.#countWaiting(-1);
    }
  }

  /**
   * Ends the present connection after a backoff, because the next may reach a newer node. Other
   * rooms use it until then. Resolves when it has ended, or when `signal` withdraws the request.
   */
  async leaveNode(signal?: AbortSignal): Promise<void> {
    this.#leaveNodeRequests++;
    this.#countWaiting(1);
    while (this.#transport.isConnected && !signal?.aborted) {
      this.#leaveNodeTimer.request();
      await this.#pause(null, signal);
    }
    this.#countWaiting(-1);
    if (--this.#leaveNodeRequests === 0) this.#leaveNodeTimer.cancel();
  }

  /** Sent once only: a new connection follows nothing, and a late repeat could undo a `join`. */
  async unfollow(room: string): Promise<void> {
    await this.#attempt("leave", { room }, undefined);
  }

  reconnectNow(): void {
    if (this.#status === "offline") this.#transport.reconnectNow();
  }

  drop(): void {
    this.#transport.drop();
  }

  close(): void {
    this.#setStatus("closed");
    this.#transport.close();
  }

  /** Null when the outcome is unknown. */
  #attempt<Name extends CommandName>(
    name: Name,
    command: object,
    onAccept: SendOptions<Name>["onAccept"],
  ): Promise<Acknowledgement<ReplyOf<Name>> | null> {
    // socket.io would buffer the command, and send it before the rooms are rejoined.
    if (!this.#transport.isConnected) return Promise.resolve(null);
    return new Promise((resolve) => {
      this.#transport.request(name, command, (answer) => {
        const reply = answer as Acknowledgement<ReplyOf<Name>> | null;
        if (reply?.ok) onAccept?.(reply);
        resolve(reply);
      });
    });
  }

  async #untilConnected(signal: AbortSignal | undefined): Promise<void> {
    while (!this.#transport.isConnected) {
      if (this.#status === "closed") throw closedError();
      signal?.throwIfAborted();
      await this.#pause(null, signal);
    }
  }

  /** Waits until the time is up, the status changes or `signal` aborts. */
  #pause(durationMs: number | null, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        stopListening();
        signal?.removeEventListener("abort", end);
        resolve();
      };
      const timer = durationMs === null ? undefined : setTimeout(end, durationMs);
      const stopListening = this.onStatus.add(end);
      signal?.addEventListener("abort", end);
    });
  }

  #countWaiting(change: number): void {
    this.#waitingCommands += change;
    if (this.#transport.isConnected) this.#setConnectedStatus();
  }

  #setConnectedStatus(): void {
    this.#setStatus(this.#waitingCommands > 0 ? "waiting" : "online");
  }

  #setStatus(status: Status): void {
    if (this.#status === status || this.#status === "closed") return;
    this.#status = status;
    this.onStatus.call(status);
  }
}

function namesRoom(body: unknown): body is { room: string } {
  return typeof (body as { room?: unknown } | null | undefined)?.room === "string";
}
