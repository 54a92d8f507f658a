/** A player or spectator on one server, with the rooms that they follow. */
import { isSlow, type Preset } from "../../shared/game/rules.ts";
import type { CreateOptions, FieldsOf } from "../../shared/protocol/commands.ts";
import type { Notice } from "../../shared/protocol/notices.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import type { Announcement } from "../../shared/protocol/safety.ts";
import type { View } from "../../shared/protocol/view.ts";
import { abortable } from "./abortable.ts";
import { Connection, type Status } from "./connection.ts";
import { FollowedRoom, isRoomMessage } from "./followed-room.ts";
import { Heartbeat } from "./heartbeat.ts";
import { Listeners } from "./listeners.ts";
import { QuickMatch } from "./quick-match.ts";
import type { Abortable, Room } from "./room.ts";
import { ServerClock } from "./server-clock.ts";
import type { ConnectOptions } from "./transport.ts";

/**
 * Commands wait for the server until `giveUpAfterMs`, and act once however often they must be sent.
 * A room is followed once: asking for it again gives the same `Room`, in the role last asked for.
 * A call that `signal` ends fails with the signal's reason, and may still have taken a seat.
 */
export interface Client {
  readonly status: Status;
  /** Whether it is `offline` because a ping went unanswered, and so has been for seconds already. */
  readonly isLinkSilent: boolean;
  /** Each `on…` returns a function that unsubscribes. */
  onStatus(listener: (status: Status) => void): () => void;
  /** Calls back with the reason, whose code is `closed`, `timeout`, `not-signed-in` or `banned`. */
  onClose(listener: (reason: Error) => void): () => void;
  /** Calls back with news of the player's rooms that they are not looking at. */
  onNotice(listener: (notice: Notice) => void): () => void;
  /** Calls back with a moderator's notice to everyone, and with an empty text when it is over. */
  onAnnouncement(listener: (announcement: Announcement) => void): () => void;
  /**
   * Calls back with each message that the SDK has no use for itself: one that names no room, or
   * one of a kind that a later server added outside a room's numbered events. `body` is unchecked.
   */
  onMessage(listener: (name: string, body: unknown) => void): () => void;
  create(options?: CreateOptions & Abortable): Promise<Room>;
  /** Takes the free seat, or returns to one's own. */
  join(code: string, options?: { name?: string } & Abortable): Promise<Room>;
  watch(code: string, options?: Abortable): Promise<Room>;
  /** One's own view of a room, or else a stranger's, without taking a seat or following it. */
  preview(code: string, options?: Abortable): Promise<View>;
  /**
   * Waits for a stranger. After `signal` it settles only when the outcome is certain, which needs
   * a connection: null, or the room if the match was already made.
   */
  quickMatch(
    options: { preset: Preset; name?: string; rated?: boolean } & Abortable,
  ): Promise<Room | null>;
  /** Checks the connection and every view at once; for a page that wakes up or comes online. */
  refresh(): void;
  /** Commands that are still unanswered fail with the code `closed`. */
  close(): void;
}

const connections = new WeakMap<Client, Connection>();
/** For the parts of the SDK that are loaded on demand. */
export const heartbeats = new WeakMap<Connection, Heartbeat>();

/** For the parts of the SDK that are loaded on demand. */
export function connectionOf(client: Client): Connection {
  const connection = connections.get(client);
  if (!connection) throw new TypeError("That is not a client that `connect` has made.");
  return connection;
}

/** `url` is the server's address. Any path in it is ignored, so an invitation link will do. */
export function connect(url: string, options: ConnectOptions = {}): Client {
  const connection = new Connection(url, options);
  const clock = new ServerClock(rejoinAll);
  const heartbeat = new Heartbeat(connection, clock);
  const quickMatch = new QuickMatch(connection);
  const rooms = new Map<string, FollowedRoom>();
  /** The fields of each `create`, `join` and `watch` that a caller waits for. */
  const entering = new Set<{ room?: string }>();
  const onMessage = new Listeners<[name: string, body: unknown]>();
  const onNotice = new Listeners<[Notice]>();

  function rejoinAll(): void {
    for (const room of rooms.values()) room.rejoin();
  }

  function adopt(view: View): FollowedRoom {
    const known = rooms.get(view.room);
    known?.adopt(view);
    if (known) return known;
    const room = new FollowedRoom({ connection, clock, follow }, view);
    rooms.set(room.code, room);
    const updateHeartbeat = (): void => {
      const { phase, rules } = room.view;
      const isNeeded = rooms.get(room.code) === room && phase !== "ended" && !isSlow(rules);
      heartbeat.setNeeded(room, isNeeded, Boolean(rules.turnSeconds));
    };
    updateHeartbeat();
    room.onView(updateHeartbeat);
    room.onClose(() => {
      rooms.delete(room.code);
      updateHeartbeat();
    });
    return room;
  }

  /** Takes the reply to a command that was given up, after which the server follows the room. */
  function discard(view: View): void {
    const isWanted = [...entering].some(({ room = "" }) => readRoomCode(room) === view.room);
    if (rooms.has(view.room)) adopt(view);
    else if (!isWanted) void connection.unfollow(view.room);
  }

  function follow<Name extends "create" | "join" | "watch">(
    name: Name,
    fields: FieldsOf<Name> & { room?: string },
    signal?: AbortSignal,
  ): Promise<Room> {
    entering.add(fields);
    const followed = new Promise<Room>((resolve, reject) => {
      const onAccept = ({ view }: { view: View }): void => {
        if (signal?.aborted) discard(view);
        else resolve(adopt(view));
      };
      connection.send(name, fields, { onAccept, signal, isLarge: name !== "create" }).catch(reject);
    });
    return abortable(followed, signal).finally(() => entering.delete(fields));
  }

  connection.onConnect.add(rejoinAll);
  connection.onReply.add((reply, sentAt) => {
    const { now, view } = reply as { now?: number; view?: View };
    clock.measure(sentAt, now ?? view?.now);
  });
  connection.onMessage.add((name, body) => {
    if (isRoomMessage(name, body)) rooms.get(body.room)?.receive(name, body);
    else if (name === "notice") onNotice.call(body as Notice);
    else if (name !== "matched") onMessage.call(name, body);
  });
  connection.onRoomlessMessage.add((name, body) => onMessage.call(name, body));
  connection.onClose.add((reason) => {
    for (const room of rooms.values()) room.close(reason);
  });

  const client: Client = {
    get status() {
      return connection.status;
    },
    get isLinkSilent() {
      return heartbeat.isLinkSilent;
    },
    onStatus: (listener) => connection.onStatus.add(listener),
    onClose: (listener) => connection.onClose.add(listener),
    onNotice: (listener) => onNotice.add(listener),
    onAnnouncement: (listener) =>
      onMessage.add((name, body) => {
        if (name === "announcement") listener(body as Announcement);
      }),
    onMessage: (listener) => onMessage.add(listener),
    create: ({ signal, ...fields } = {}) => follow("create", fields, signal),
    join: (room, { name, signal } = {}) => follow("join", { room, name }, signal),
    watch: (room, { signal } = {}) => follow("watch", { room }, signal),
    async preview(room, { signal } = {}) {
      const reply = connection.send("preview", { room }, { signal, isLarge: true });
      return (await abortable(reply, signal)).view;
    },
    async quickMatch({ signal, ...fields }) {
      // The match's placing clock starts whether or not its announcement arrives.
      heartbeat.setNeeded(fields, true);
      try {
        const room = await quickMatch.find(fields, signal);
        return room === null ? null : await follow("join", { room });
      } finally {
        heartbeat.setNeeded(fields, false);
      }
    },
    refresh() {
      connection.reconnectNow();
      rejoinAll();
    },
    close: () => connection.close(),
  };
  connections.set(client, connection);
  heartbeats.set(connection, heartbeat);
  return client;
}
