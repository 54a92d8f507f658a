/** A connection to the server, which resends each command until it is answered. */
import type {
  Acknowledgement,
  CommandName,
  FieldsOf,
  ReplyOf,
} from "../../shared/protocol/commands.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import { BackoffTimer } from "./backoff-timer.ts";
import { Backoff } from "./backoff.ts";
import { BattleshipError, closedError, timeoutError } from "./errors.ts";
import { GiveUpTimer } from "./give-up-timer.ts";
import {
  connectSocketIo,
  TIMEOUT_MS,
  type ConnectOptions,
  type ConnectTransport,
  type Transport,
} from "./transport.ts";
import { Listeners } from "./listeners.ts";
import { Pacer } from "./pacer.ts";
import { newToken } from "./secret.ts";
import type { SendOptions } from "./send-options.ts";

/** `waiting`: connected, but the server cannot serve a command just now, and it is being retried. */
export type Status = "connecting" | "online" | "waiting" | "offline" | "closed";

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
  /** Every reply, before it is handled, with the `performance.now()` at which its command left. */
  readonly onReply = new Listeners<[reply: Acknowledgement, sentAt: number]>();
  /** A part of a large message has arrived. */
  readonly onProgress = new Listeners<[]>();
  readonly onClose = new Listeners<[reason: Error]>();
  readonly #transport: Transport;
  /** Null unless the client waits on rate limits. */
  readonly #pacer: Pacer | null;
  readonly #giveUpTimer: GiveUpTimer | null;
  /** The rooms whose `leave` may be sent again. */
  readonly #leaving = new Set<string | null>();
  readonly #idPrefix = newToken(12);
  readonly #leaveNodeTimer = new BackoffTimer(() => this.drop(), LEAVE_NODE_DELAY);
  #leaveNodeRequests = 0;
  #commandCount = 0;
  #waitingCommands = 0;
  #largeTransfers = 0;
  #status: Status = "connecting";
  #closeReason: Error | null = null;

  constructor(url: string, options: ConnectOptions, connect: ConnectTransport = connectSocketIo) {
    const { waitOnRateLimit, giveUpAfterMs } = options;
    this.#pacer = waitOnRateLimit ? new Pacer() : null;
    this.#giveUpTimer =
      giveUpAfterMs === undefined
        ? null
        : new GiveUpTimer(giveUpAfterMs, () => this.close(timeoutError(giveUpAfterMs)));
    this.#transport = connect(url, options, {
      onConnect: () => {
        this.#giveUpTimer?.setWaiting(this, false);
        this.#setConnectedStatus();
        this.onConnect.call();
      },
      onLoss: (cause) => {
        this.#giveUpTimer?.setWaiting(this, true);
        this.#pacer?.clear();
        this.#setStatus("offline");
        if (cause !== undefined) this.onRetry.call(cause);
      },
      onSignedOut: (refusal) => this.close(new BattleshipError(refusal)),
      onEvent: (name, body) => {
        if (namesRoom(body)) this.onMessage.call(name, body);
        else this.onRoomlessMessage.call(name, body);
      },
      onProgress: () => {
        this.#giveUpTimer?.noteAnswer(this);
        this.onProgress.call();
      },
    });
    this.#giveUpTimer?.setWaiting(this, true);
  }

  get status(): Status {
    return this.#status;
  }

  get isConnected(): boolean {
    return this.#transport.isConnected;
  }

  /** Whether a command that was sent with `isLarge` is unanswered. */
  get hasLargeTransfer(): boolean {
    return this.#largeTransfers > 0;
  }

  newId(): string {
    return this.#idPrefix + (this.#commandCount++).toString(36);
  }

  /** Sends a command with one `id` until it is answered, so that it acts exactly once. */
  async send<Name extends CommandName>(
    name: Name,
    fields: FieldsOf<Name>,
    options: SendOptions<Name> = {},
  ): Promise<ReplyOf<Name>> {
    const { id = this.newId(), prepare, signal, retryRateLimited = false } = options;
    const command = { ...fields, id };
    const backoff = new Backoff(RETRY_DELAY.firstMs, RETRY_DELAY.longestMs);
    let isWaiting = false;
    let timeoutMs = TIMEOUT_MS.reply;
    if (this.#leaving.size > 0 && (name === "join" || name === "watch")) {
      this.#leaving.delete(readRoomCode((fields as FieldsOf<"watch">).room));
    }
    try {
      for (let attempts = 1; ; attempts++) {
        this.#giveUpTimer?.setWaiting(command, true);
        await this.#untilConnected(signal);
        await prepare?.();
        signal?.throwIfAborted();
        const reply = await this.#attempt(name, command, options, timeoutMs);
        if (reply?.ok) return reply;
        if (!reply && options.isLarge) timeoutMs = TIMEOUT_MS.slowReply;
        if (!reply) continue;
        const { code, details } = reply.error;
        // Release 1 refuses the field, and gives a whole view without it.
        if (details?.field === "since" && "since" in command && delete command.since) continue;
        // An earlier attempt may have acted, and `rate-limited` does not tell whether it did.
        // A report is safe to repeat by hand, and its limit takes minutes to pass.
        const retriesRateLimit =
          details?.cause !== "reports" &&
          (this.#pacer !== null || retryRateLimited || attempts > 1);
        if (code !== "unavailable" && !(code === "rate-limited" && retriesRateLimit)) {
          throw new BattleshipError(reply.error);
        }
        this.onRetry.call(code);
        if (!isWaiting) this.#countWaiting(1);
        isWaiting = true;
        // Without a pacer, many commands that all retried so soon would flood the server.
        const delayMs = (this.#pacer && details?.retryAfterMs) ?? backoff.nextDelayMs();
        if (details?.cause === NEWER_FORMAT) await this.leaveNode(signal);
        else if (this.isConnected) await this.#pause(delayMs, signal);
      }
    } finally {
      this.#giveUpTimer?.setWaiting(command, false);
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

  /**
   * A new connection follows nothing, so `leave` is repeated only after `rate-limited`, and not
   * once the room has been asked for again.
   */
  async unfollow(room: string): Promise<void> {
    this.#leaving.add(room);
    let reply;
    do reply = await this.#attempt("leave", { room }, {});
    while (this.#pacer && isOverCommandRate(reply) && this.#leaving.has(room));
    this.#leaving.delete(room);
  }

  /** Any reply shows that the connection works, even release 1's `bad-request`. */
  ping(): void {
    const sentAt = performance.now();
    this.#transport.ping?.((reply) => this.onReply.call(reply as Acknowledgement, sentAt));
  }

  reconnectNow(): void {
    if (this.#status === "offline") this.#transport.reconnectNow();
  }

  drop(): void {
    this.#transport.drop();
  }

  close(reason: Error = closedError()): void {
    if (this.#closeReason) return;
    this.#closeReason = reason;
    this.onClose.call(reason);
    this.#setStatus("closed");
    this.#transport.close();
    this.#giveUpTimer?.close();
  }

  /** Null when the outcome is unknown, or the command was not sent. */
  #attempt<Name extends CommandName>(
    name: Name,
    command: object,
    { onSend, onAccept, signal, isLarge = false }: SendOptions<Name>,
    timeoutMs?: number,
  ): Promise<Acknowledgement<ReplyOf<Name>> | null> {
    // socket.io would buffer the command, and send it before the rooms are rejoined.
    if (!this.isConnected) return Promise.resolve(null);
    return new Promise((resolve) => {
      const send = (maySend: boolean, done?: () => void): void => {
        if (!maySend || signal?.aborted) {
          done?.();
          resolve(null);
          return;
        }
        const sentAt = performance.now();
        this.#largeTransfers += Number(isLarge);
        onSend?.();
        const settle = (answer: unknown): void => {
          const reply = answer as Acknowledgement<ReplyOf<Name>> | null;
          this.#largeTransfers -= Number(isLarge);
          if (reply) this.#noteReply(command, reply, sentAt);
          if (reply?.ok) onAccept?.(reply);
          done?.();
          resolve(reply);
        };
        this.#transport.request(name, command, settle, timeoutMs);
      };
      if (this.#pacer) this.#pacer.add(command, send);
      else send(true);
    });
  }

  #noteReply(command: object, reply: Acknowledgement, sentAt: number): void {
    const code = reply.ok ? null : reply.error.code;
    if (code === "rate-limited") this.#pacer?.slowDown();
    if (code !== "unavailable") this.#giveUpTimer?.noteAnswer(command);
    this.onReply.call(reply, sentAt);
  }

  async #untilConnected(signal: AbortSignal | undefined): Promise<void> {
    while (!this.#transport.isConnected) {
      if (this.#closeReason) throw this.#closeReason;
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

function isOverCommandRate(reply: Acknowledgement | null): boolean {
  return reply?.ok === false && reply.error.details?.cause === "commands";
}
