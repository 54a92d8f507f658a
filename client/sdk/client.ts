/** A player or spectator on one server, with the rooms that they follow. */
import type { CreateOptions, FieldsOf } from "../../shared/protocol/commands.ts";
import type { View } from "../../shared/protocol/view.ts";
import { Connection, type Status } from "./connection.ts";
import { closedError } from "./errors.ts";
import type { ConnectOptions } from "./transport.ts";
import { awaitMatch } from "./quick-match.ts";
import { FollowedRoom, type Room } from "./room.ts";

/**
 * Commands wait for the server for as long as it takes, and act once however often they must be
 * sent. A room is followed once: asking for it again gives the same `Room`, in the newer role.
 */
export interface Client {
  readonly status: Status;
  /** Returns the function that stops the calls. */
  onStatus(listener: (status: Status) => void): () => void;
  create(options?: CreateOptions): Promise<Room>;
  /** Takes the free seat, or returns to one's own. */
  join(code: string, options?: { name?: string }): Promise<Room>;
  watch(code: string): Promise<Room>;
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
  connection.onMessage.add((name, body) => rooms.get(body.room)?.receive(name, body));

  return {
    get status() {
      return connection.status;
    },
    onStatus: (listener) => connection.onStatus.add(listener),
    create: (fields = {}) => follow("create", fields),
    join: (room, { name } = {}) => follow("join", { room, name }),
    watch: (room) => follow("watch", { room }),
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
