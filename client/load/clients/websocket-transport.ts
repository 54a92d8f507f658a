/**
 * A transport that speaks socket.io's protocol on a bare WebSocket, with the SDK's time-outs and
 * backoff. socket.io-client uses as much CPU as the server, so it would limit the test.
 */
import { WebSocket, type RawData } from "ws";
import { Backoff } from "../../sdk/backoff.ts";
import {
  TIMEOUT_MS,
  RECONNECT_DELAY_MS,
  type ConnectOptions,
  type ConnectTransport,
  type Transport,
  type TransportListener,
} from "../../sdk/transport.ts";
import { fieldOf } from "./checks.ts";
import { queueConnect } from "./connect-queue.ts";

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

export const connectWebSocket: ConnectTransport = (url, options, listener) =>
  new WebSocketTransport(url, options, listener);

class WebSocketTransport implements Transport {
  isConnected = false;
  readonly #url: string;
  readonly #options: ConnectOptions;
  readonly #listener: TransportListener;
  readonly #requests: Request[] = [];
  #socket: WebSocket | null = null;
  /** The connect or heartbeat time-out, or with no socket the backoff before the next attempt. */
  #timer: NodeJS.Timeout | undefined;
  #heartbeatMs = 0;
  readonly #backoff = new Backoff(RECONNECT_DELAY_MS.first, RECONNECT_DELAY_MS.longest);
  #requestCount = 0;

  constructor(url: string, options: ConnectOptions, listener: TransportListener) {
    this.#url = url;
    this.#options = options;
    this.#listener = listener;
    this.#connect();
  }

  request(
    name: string,
    body: object,
    settle: Request["settle"],
    timeoutMs = TIMEOUT_MS.reply,
  ): void {
    const id = this.#requestCount++;
    const timer = setTimeout(() => this.drop(), timeoutMs);
    this.#requests.push({ id, settle, timer });
    this.#socket?.send(`${PACKET.event}${id}${JSON.stringify([name, body])}`);
  }

  reconnectNow(): void {
    this.#closeSocket();
    this.#connect();
  }

  drop(): void {
    if (this.isConnected) this.#handleDisconnect("");
  }

  close(): void {
    this.#closeSocket();
  }

  #connect(): void {
    const address = `${this.#url}/socket.io/?EIO=4&transport=websocket`;
    const socket = (this.#socket = new WebSocket(address, { perMessageDeflate: false }));
    this.#after(TIMEOUT_MS.connect, () => this.#handleDisconnect("timeout"));
    socket.on("message", (data) => socket === this.#socket && this.#receive(data));
    socket.on("error", ({ message }) => socket === this.#socket && this.#handleDisconnect(message));
    socket.on(
      "close",
      () => socket === this.#socket && this.#handleDisconnect("connection closed"),
    );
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
    if (payload === null) this.#handleDisconnect("unexpected packet");
    else if (head === PACKET.event) this.#listener.onEvent(String(payload[0]), payload[1]);
    else if (head.startsWith(PACKET.reply)) this.#settle(Number(head.slice(2)), payload[0]);
    else this.#handshake(head, payload);
  }

  #handshake(head: string, payload: Record<string, unknown>): void {
    if (head === PACKET.open) {
      const { secret, token, loadToken } = this.#options;
      this.#heartbeatMs = Number(payload.pingInterval) + Number(payload.pingTimeout);
      this.#socket?.send(PACKET.connect + JSON.stringify({ secret, token, loadToken }));
    } else if (head === PACKET.connect) {
      this.isConnected = true;
      this.#backoff.reset();
      this.#after(this.#heartbeatMs, () => this.drop());
      this.#listener.onConnect();
    } else if (head === PACKET.refusal) {
      const cause = String(fieldOf(payload.data, "code") ?? payload.message);
      this.#handleDisconnect(cause, RECONNECT_DELAY_MS.afterRefusal * (1 + Math.random()));
    } else {
      this.#handleDisconnect("unexpected packet");
    }
  }

  #settle(id: number, reply: unknown): void {
    const index = this.#requests.findIndex((request) => request.id === id);
    const [request] = index < 0 ? [] : this.#requests.splice(index, 1);
    clearTimeout(request?.timer);
    request?.settle(reply);
  }

  /** The listener gets `cause` only for a failed attempt to connect, not for a lost connection. */
  #handleDisconnect(cause: string, delayMs = this.#backoff.nextDelayMs()): void {
    const wasConnected = this.isConnected;
    this.#closeSocket();
    this.#after(delayMs, () => {
      const pause = this.#timer;
      queueConnect(() => pause === this.#timer && this.#connect());
    });
    this.#listener.onLoss(wasConnected ? undefined : cause);
  }

  #closeSocket(): void {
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
