/** A socket that reconnects by itself, and knows nothing of commands or rooms. */
import { io } from "socket.io-client";
import type { Refusal } from "../../shared/core/result.ts";
import { closeStuckConnections } from "./connection-pool.ts";
import { receiveParts } from "./parts.ts";

export interface ConnectOptions {
  /**
   * Identifies a guest. With neither this nor `token`, a page of the server's own origin is the
   * account that its cookie signs in, and any other client can only watch. So can one whose secret
   * is empty, whatever its cookie.
   */
  secret?: string;
  /** Identifies an account, in place of `secret`. */
  token?: string;
  /** In order of preference. By default WebSocket, and long polling where that is blocked. */
  transports?: ("websocket" | "polling")[];
  /** The server's `--load-token`. */
  loadToken?: string;
  /** Paces commands, and retries one that is `rate-limited` instead of throwing. */
  waitOnRateLimit?: boolean;
  /**
   * Closes the client when the server has been waited for this long and has answered nothing.
   * Whatever waits then fails with the code `timeout`. By default the client never gives up.
   */
  giveUpAfterMs?: number;
}

export interface Transport {
  readonly isConnected: boolean;
  /** Only while connected. `settle` is called once, with null if the outcome is unknown. */
  request(name: string, body: object, settle: (reply: unknown) => void, timeoutMs?: number): void;
  /** Sends `ping` with no time-out, if the transport can. `onReply` may never be called. */
  ping?(onReply: (reply: unknown) => void): void;
  /** Skips the wait before the next attempt to connect. */
  reconnectNow(): void;
  /** Ends the connection as a network fault would, after which it reconnects. */
  drop(): void;
  close(): void;
}

export interface TransportListener {
  onConnect(): void;
  /** `cause` is given only when an attempt to connect failed: a refusal's code, or else a message. */
  onLoss(cause?: string): void;
  /** The server will not take this sign-in or this player, however often it is asked. */
  onSignedOut?(refusal: Refusal): void;
  onEvent(name: string, body: unknown): void;
  /** A part of a large message has arrived. */
  onProgress?(): void;
}

export type ConnectTransport = (
  url: string,
  options: ConnectOptions,
  listener: TransportListener,
) => Transport;

export const TIMEOUT_MS = {
  connect: 10_000,
  // Longer than the 5 s within which a server answers, even when its store is away.
  reply: 7000,
  // For a second try at what shows no progress: a large fleet, or a large reply from release 1.
  slowReply: 20_000,
};

/** The backoff between attempts to connect, and the least wait after the server has refused one. */
export const RECONNECT_DELAY_MS = { first: 250, longest: 3000, afterRefusal: 2000 };

export const connectSocketIo: ConnectTransport = (
  url,
  { secret, token, loadToken, transports },
  listener,
) => {
  // The server would play as the guest, and say nothing of the token.
  if (secret && token) throw new TypeError("Give a secret or a token, not both.");
  const preferred = transports ?? ["websocket", "polling"];
  const socket = io(new URL(url).origin, {
    auth: { secret, token, loadToken, parts: "gzip" },
    transports: [...preferred],
    tryAllTransports: true,
    forceNew: true,
    // A cookie is one way for a proxy to keep long polling on one node.
    withCredentials: true,
    timeout: TIMEOUT_MS.connect,
    reconnectionDelay: RECONNECT_DELAY_MS.first,
    reconnectionDelayMax: RECONNECT_DELAY_MS.longest,
  });
  const { io: manager } = socket;
  let reconnectTimer: ReturnType<typeof setTimeout> | undefined;
  let isClosed = false;
  /** How to settle each unanswered request, and its time-out. The oldest is first. */
  const unanswered = new Map<(reply: unknown) => void, number>();
  let replyTimer: ReturnType<typeof setTimeout> | undefined;

  // Only the oldest request is timed, since the other replies may be queued behind its reply.
  // A node that does not answer in time is stuck, and a new connection may reach another.
  function restartReplyTimer(): void {
    clearTimeout(replyTimer);
    const [timeoutMs] = unanswered.values();
    if (timeoutMs) replyTimer = setTimeout(drop, timeoutMs);
  }

  function handleProgress(): void {
    restartReplyTimer();
    listener.onProgress?.();
  }

  function handleLoss(cause?: string): void {
    clearTimeout(reconnectTimer);
    // socket.io stops reconnecting once the server has refused a socket, as a rate limit does.
    if (!socket.active) {
      reconnectTimer = setTimeout(connect, RECONNECT_DELAY_MS.afterRefusal * (1 + Math.random()));
    }
    listener.onLoss(cause);
  }

  // socket.io leaves an unanswered WebSocket handshake open, which keeps a Node process alive.
  function abortHandshake(): void {
    if (manager.engine.readyState === "opening") manager.engine.transport.close();
  }

  function disconnect(): void {
    abortHandshake();
    socket.disconnect();
    clearTimeout(reconnectTimer);
  }

  // Closing only the engine would wait for a long-polling request that may never return.
  function drop(): void {
    if (!socket.connected) return;
    const isPolling = manager.engine.transport.name === "polling";
    disconnect();
    if (isPolling && "document" in globalThis) closeStuckConnections(url);
    reconnectTimer = setTimeout(connect, RECONNECT_DELAY_MS.first * (0.5 + Math.random()));
  }

  /** A listener may have closed the transport on hearing of the loss. */
  function connect(): void {
    if (!isClosed) socket.connect();
  }

  // socket.io tries the next transport after an error, but not after a time-out behind a proxy.
  const prefer = (order: string[]): unknown => Object.assign(manager.opts, { transports: order });
  manager.on("error", ({ message }) => {
    if (message === "timeout") abortHandshake();
    const wasPreferred = manager.opts.transports?.[0] === preferred[0];
    prefer(message === "timeout" && wasPreferred ? preferred.toReversed() : [...preferred]);
  });
  manager.on("open", () => {
    prefer([...preferred]);
    // socket.io starts its backoff afresh here, but a server whose database is away closes next.
    manager.reconnectionDelay(
      Math.min(2 * manager.reconnectionDelay(), RECONNECT_DELAY_MS.longest),
    );
  });
  socket.on("connect", () => {
    manager.reconnectionDelay(RECONNECT_DELAY_MS.first);
    listener.onConnect();
  });
  socket.on("disconnect", () => {
    // socket.io would send these on the next connection, before the rooms are rejoined.
    socket.sendBuffer = [];
    handleLoss();
    for (const settle of unanswered.keys()) settle(null);
  });
  socket.on("connect_error", ({ data, message }: Error & { data?: Refusal }) => {
    const isFinal = data?.code === "not-signed-in" || data?.details?.cause === "no-database";
    if (data?.code === "banned") listener.onSignedOut?.(data);
    else if (isFinal) listener.onSignedOut?.({ ...data, code: "not-signed-in" });
    else handleLoss(data?.code ?? message);
  });
  socket.onAny((name: string, body: unknown) => {
    if (name === "signed-out") {
      listener.onSignedOut?.({ code: "not-signed-in", message: "You have been signed out." });
    } else if (name === "banned") listener.onSignedOut?.(body as Refusal);
    else if (name !== "part") listener.onEvent(name, body);
  });
  receiveParts(socket, handleProgress, drop);

  return {
    get isConnected() {
      return socket.connected;
    },
    request(name, body, settle, timeoutMs = TIMEOUT_MS.reply) {
      const settleOnce = (reply: unknown): void => {
        const [oldest] = unanswered.keys();
        if (!unanswered.delete(settleOnce)) return;
        if (oldest === settleOnce) restartReplyTimer();
        settle(reply);
      };
      if (unanswered.set(settleOnce, timeoutMs).size === 1) restartReplyTimer();
      socket.emit(name, body, settleOnce);
    },
    ping: (onReply) => void socket.emit("ping", {}, onReply),
    reconnectNow() {
      disconnect();
      connect();
    },
    drop,
    close() {
      isClosed = true;
      disconnect();
    },
  };
};
