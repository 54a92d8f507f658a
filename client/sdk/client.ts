/** A player or spectator on one server, with the rooms that they follow. */
import type { CreateOptions, FieldsOf } from "../../shared/protocol/commands.ts";
import type { View } from "../../shared/protocol/view.ts";
import { Connection, type Status } from "./connection.ts";
import { closedError } from "./errors.ts";
import { FollowedRoom, isRoomMessage } from "./followed-room.ts";
import { Listeners } from "./listeners.ts";
import { awaitMatch } from "./quick-match.ts";
import type { Room } from "./room.ts";
import type { ConnectOptions } from "./transport.ts";

/**
 * Commands wait for the server for as long as it takes, and act once however often they must be
 * sent. A room is followed once: asking for it again gives the same `Room`, in the role last asked for.
 */
export interface Client {
  readonly status: Status;
  /** Each `on…` returns a function that unsubscribes. */
  onStatus(listener: (status: Status) => void): () => void;
  /**
   * Calls back with each message that the SDK has no use for itself: one that names no room, or
   * one of a kind that a later server added outside a room's numbered events. `body` is unchecked.
   */
  onMessage(listener: (name: string, body: unknown) => void): () => void;
  create(options?: CreateOptions): Promise<Room>;
  /** Takes the free seat, or returns to one's own. */
  join(code: string, options?: { name?: string }): Promise<Room>;
  watch(code: string): Promise<Room>;
  /** One's own view of a room, or else a stranger's, without taking a seat or following it. */
  preview(code: string): Promise<View>;
  /** Waits for a stranger. Null if `signal` ends the wait, unless the match was already made. */
  quickMatch(options: FieldsOf<"queue"> & { signal?: AbortSignal }): Promise<Room | null>;
  /** Checks the connection and every view at once; for a page that wakes up or comes online. */
  refresh(): void;
  /** Commands that are still unanswered fail with the code `closed`. */
  close(): void;
}

/** `url` is the server's address. Any path in it is ignored, so an invitation link will do. */
export function connect(url: string, options: ConnectOptions = {}): Client {
  const connection = new Connection(url, options);
  const rooms = new Map<string, FollowedRoom>();
  const onMessage = new Listeners<[name: string, body: unknown]>();

  function rejoinAll(): void {
    for (const room of rooms.values()) room.rejoin();
  }

  function adopt(view: View): FollowedRoom {
    const known = rooms.get(view.room);
    known?.adopt(view);
    if (known) return known;
    const room = new FollowedRoom(connection, view);
    rooms.set(room.code, room);
    room.onClose(() => rooms.delete(room.code));
    return room;
  }

  function follow<Name extends "create" | "join" | "watch">(
    name: Name,
    fields: FieldsOf<Name>,
  ): Promise<Room> {
    return new Promise((resolve, reject) => {
      const onAccept = ({ view }: { view: View }): void => {
        resolve(adopt(view));
      };
      connection.send(name, fields, { onAccept }).catch(reject);
    });
  }

  connection.onConnect.add(rejoinAll);
  connection.onMessage.add((name, body) => {
    if (isRoomMessage(name, body)) rooms.get(body.room)?.receive(name, body);
    else if (name !== "matched") onMessage.call(name, body);
  });
  connection.onRoomlessMessage.add((name, body) => onMessage.call(name, body));

  return {
    get status() {
      return connection.status;
    },
    onStatus: (listener) => connection.onStatus.add(listener),
    onMessage: (listener) => onMessage.add(listener),
    create: (fields = {}) => follow("create", fields),
    join: (room, { name } = {}) => follow("join", { room, name }),
    watch: (room) => follow("watch", { room }),
    preview: async (room) => (await connection.send("preview", { room })).view,
    async quickMatch({ signal, ...fields }) {
      const room = await awaitMatch(connection, fields, signal);
      return room === null ? null : follow("join", { room });
    },
    refresh() {
      connection.reconnectNow();
      rejoinAll();
    },
    close() {
      for (const room of rooms.values()) room.close(closedError());
      connection.close();
    },
  };
}
