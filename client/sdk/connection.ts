/** The outbox that sends each command over a line until it is answered. */
import type {
  Acknowledgement,
  CommandName,
  FieldsOf,
  ReplyOf,
} from "../../shared/protocol/commands.ts";
import { BattleshipError, closedError } from "./errors.ts";
import {
  connectSocketIo,
  type ConnectOptions,
  type ConnectTransport,
  type Transport,
} from "./transport.ts";
import { Listeners } from "./listeners.ts";
import { newToken } from "./secret.ts";

/** `waiting`: connected, but the server cannot reach its store, and commands are being retried. */
export type Status = "connecting" | "online" | "waiting" | "offline" | "closed";

interface SendOptions<Name extends CommandName> {
  /** For a command that must be the same one as an earlier. */
  id?: string;
  /** Awaited before each attempt. */
  prepare?: () => Promise<void>;
  /** Called before any later event is handled, which the returned promise cannot guarantee. */
  onAccept?: (reply: ReplyOf<Name>) => void;
  /** Whether `rate-limited` is waited out instead of thrown. */
  patient?: boolean;
}

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;

export class Connection {
  readonly onStatus = new Listeners<[status: Status]>();
  /** Every established connection starts with no rooms followed. */
  readonly onConnect = new Listeners<[]>();
  readonly onMessage = new Listeners<[name: string, body: { room: string }]>();
  /** Each failure that is met by trying again: a refusal's code, or else a message. */
  readonly onRetry = new Listeners<[cause: string]>();
  readonly #transport: Transport;
  readonly #idPrefix = newToken(12);
  #commandCount = 0;
  #waitingCommands = 0;
  #status: Status = "connecting";

  constructor(url: string, options: ConnectOptions, dial: ConnectTransport = connectSocketIo) {
    this.#transport = dial(url, options, {
      onConnect: () => {
        this.#setStatus(this.#waitingCommands > 0 ? "waiting" : "online");
        this.onConnect.call();
      },
      onLoss: (cause) => {
        this.#setStatus("offline");
        if (cause !== undefined) this.onRetry.call(cause);
      },
      onEvent: (name, body) => {
        if (namesRoom(body)) this.onMessage.call(name, body);
      },
    });
  }

  get status(): Status {
    return this.#status;
  }

  newId(): string {
    return this.#idPrefix + (this.#commandCount++).toString(36);
  }

  /** Sends a command with one `id` as often as it takes, so that it acts exactly once. */
  async send<Name extends CommandName>(
    name: Name,
    fields: FieldsOf<Name>,
    { id = this.newId(), prepare, onAccept, patient = false }: SendOptions<Name> = {},
  ): Promise<ReplyOf<Name>> {
    const command = { ...fields, id };
    let waiting = false;
    try {
      for (let delayMs = FIRST_RETRY_MS; ; delayMs = Math.min(delayMs * 2, LONGEST_RETRY_MS)) {
        await this.#untilConnected();
        await prepare?.();
        const reply = await this.#attempt(name, command, onAccept);
        if (reply?.ok) return reply;
        if (!reply) continue;
        const { code } = reply.error;
        // After an unknown outcome, `rate-limited` does not tell whether the command has acted.
        const uncertain = delayMs > FIRST_RETRY_MS;
        if (code !== "unavailable" && !(code === "rate-limited" && (patient || uncertain))) {
          throw new BattleshipError(reply.error);
        }
        this.onRetry.call(code);
        if (!waiting) this.#countWaiting(1);
        waiting = true;
        await this.#pause(delayMs * (0.5 + Math.random()));
      }
    } finally {
      if (waiting) this.#countWaiting(-1);
    }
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
    // socket.io would buffer the command, and send it ahead of the rejoining.
    if (!this.#transport.isConnected) return Promise.resolve(null);
    return new Promise((resolve) => {
      this.#transport.request(name, command, (answer) => {
        const reply = answer as Acknowledgement<ReplyOf<Name>> | null;
        if (reply?.ok) onAccept?.(reply);
        resolve(reply);
      });
    });
  }

  async #untilConnected(): Promise<void> {
    while (!this.#transport.isConnected) {
      if (this.#status === "closed") throw closedError();
      await this.#pause(null);
    }
  }

  /** Waits until the time is up or the status changes. */
  #pause(durationMs: number | null): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        stopListening();
        resolve();
      };
      const timer = durationMs === null ? undefined : setTimeout(end, durationMs);
      const stopListening = this.onStatus.add(end);
    });
  }

  #countWaiting(change: number): void {
    this.#waitingCommands += change;
    if (this.#transport.isConnected)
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
