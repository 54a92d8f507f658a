/**
 * A line that speaks socket.io's protocol on a bare WebSocket, with the SDK's patience and pauses.
 * socket.io-client costs as much as the server does, so a tester on it would measure itself.
 */
import { WebSocket, type RawData } from "ws";
import {
  TIMEOUT_MS,
  RECONNECT_DELAY_MS,
  type ConnectOptions,
  type ConnectTransport,
  type Transport,
  type TransportListener,
} from "../sdk/transport.ts";
import { part } from "./checks.ts";
import { queueDial } from "./dial-queue.ts";

interface Request {
  id: number;
  settle: (reply: unknown) => void;
  timer: NodeJS.Timeout;
}

/** Each packet starts with engine.io's type, and a message (4) goes on with socket.io's. */
const PACKET = {
  open: "0",
  ping: "2",
  pong: "3",
  connect: "40",
  event: "42",
  reply: "43",
  refusal: "44",
};

export const dialBare: ConnectTransport = (url, options, listener) =>
  new BareLine(url, options, listener);

class BareLine implements Transport {
  isConnected = false;
  readonly #url: string;
  readonly #options: ConnectOptions;
  readonly #listener: TransportListener;
  readonly #requests: Request[] = [];
  #socket: WebSocket | null = null;
  /** Ends a server's silence, or with no socket the pause before the next. */
  #timer: NodeJS.Timeout | undefined;
  #heartbeatMs = 0;
  #failures = 0;
  #requestCount = 0;

  constructor(url: string, options: ConnectOptions, listener: TransportListener) {
    this.#url = url;
    this.#options = options;
    this.#listener = listener;
    this.#dial();
  }

  request(name: string, body: object, settle: Request["settle"]): void {
    const id = this.#requestCount++;
    const timer = setTimeout(() => this.drop(), TIMEOUT_MS.reply);
    this.#requests.push({ id, settle, timer });
    this.#socket?.send(`${PACKET.event}${id}${JSON.stringify([name, body])}`);
  }

  reconnectNow(): void {
    this.#hangUp();
    this.#dial();
  }

  drop(): void {
    if (this.isConnected) this.#lose("");
  }

  close(): void {
    this.#hangUp();
  }

  #dial(): void {
    const address = `${this.#url}/socket.io/?EIO=4&transport=websocket`;
    const socket = (this.#socket = new WebSocket(address, { perMessageDeflate: false }));
    this.#after(TIMEOUT_MS.connect, () => this.#lose("timeout"));
    socket.on("message", (data) => socket === this.#socket && this.#receive(data));
    socket.on("error", ({ message }) => socket === this.#socket && this.#lose(message));
    socket.on("close", () => socket === this.#socket && this.#lose("connection closed"));
  }

  #receive(data: RawData): void {
    const text = (data as Buffer).toString();
    if (text === PACKET.ping) {
      this.#socket?.send(PACKET.pong);
      this.#timer?.refresh();
      return;
    }
    const start = text.search(/[[{]/);
    const [head, payload] = [text.slice(0, start), parse(text.slice(start))];
    if (payload === null) this.#lose("unexpected packet");
    else if (head === PACKET.event) this.#listener.onEvent(String(payload[0]), payload[1]);
    else if (head.startsWith(PACKET.reply)) this.#settle(Number(head.slice(2)), payload[0]);
    else this.#shakeHands(head, payload);
  }

  #shakeHands(head: string, payload: Record<string, unknown>): void {
    if (head === PACKET.open) {
      const { secret, loadToken } = this.#options;
      this.#heartbeatMs = Number(payload.pingInterval) + Number(payload.pingTimeout);
      this.#socket?.send(PACKET.connect + JSON.stringify({ secret, loadToken }));
    } else if (head === PACKET.connect) {
      [this.isConnected, this.#failures] = [true, 0];
      this.#after(this.#heartbeatMs, () => this.drop());
      this.#listener.onConnect();
    } else if (head === PACKET.refusal) {
      const cause = String(part(payload.data, "code") ?? payload.message);
      this.#lose(cause, RECONNECT_DELAY_MS.afterRefusal * (1 + Math.random()));
    } else {
      this.#lose("unexpected packet");
    }
  }

  #settle(id: number, reply: unknown): void {
    const index = this.#requests.findIndex((request) => request.id === id);
    const [request] = index < 0 ? [] : this.#requests.splice(index, 1);
    clearTimeout(request?.timer);
    request?.settle(reply);
  }

  /** `cause` is told only of an attempt to connect. */
  #lose(cause: string, pauseMs = this.#nextPauseMs()): void {
    const wasConnected = this.isConnected;
    this.#hangUp();
    this.#after(pauseMs, () => {
      const pause = this.#timer;
      queueDial(() => pause === this.#timer && this.#dial());
    });
    this.#listener.onLoss(wasConnected ? undefined : cause);
  }

  #nextPauseMs(): number {
    const pauseMs = RECONNECT_DELAY_MS.first * 2 ** this.#failures++ * (0.5 + Math.random());
    return Math.min(pauseMs, RECONNECT_DELAY_MS.longest);
  }

  #hangUp(): void {
    clearTimeout(this.#timer);
    this.#socket?.terminate();
    [this.#socket, this.#timer, this.isConnected] = [null, undefined, false];
    for (const { settle, timer } of this.#requests.splice(0)) {
      clearTimeout(timer);
      settle(null);
    }
  }

  #after(delayMs: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
}

function parse(json: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === "object" ? (value as Record<string, unknown> | null) : null;
  } catch {
    return null;
  }
}
