/** What a node asks of its store. The store knows no rules: to it an entry is a tagged string. */
import type { Presence } from "../../shared/protocol/view.ts";
import { OutageError } from "../ops/outage-error.ts";
import type { Listings, Tickets } from "./lobby.ts";

/** An entry starts with a random tag, because after a failover a log's length does not identify it. */
export const TAG_LENGTH = 6;

/** An entry that is still in the log after this long is taken to have reached the replicas. */
export const REPLICATION_MS = 2000;

export function tagOf(entry: string): string {
  return entry.slice(0, TAG_LENGTH);
}

export interface Append {
  /** The tag of the entry with which the log must still end, or null if it must be empty. */
  after: string | null;
  entry: string;
  /** How long from now the log is kept. */
  ttlMs: number;
}

export interface Logs {
  /** False if the log has moved on, in which case nothing is written. */
  append(room: string, append: Append): Promise<boolean>;
  /** The entries from an index on, at most `limit` of them; none for a room that does not exist. */
  read(room: string, from: number, limit?: number): Promise<string[]>;
  /** The last entry's tag, or "" for an empty log. A store has this if it is much cheaper than a read. */
  lastTag?(room: string): Promise<string>;
  /** The first code that was proposed under this key, so that a repeated step opens no second room. */
  reserveCode(key: string, proposed: string, ttlMs: number): Promise<string>;
}

export interface NodePresence extends Pick<Presence, "online" | "spectators"> {
  /** When each seat's player last left the room, for as long as that matters; 0 if unknown. */
  leftAt?: [number, number];
}

/** Who follows a room on one node. It ends unless it is renewed, and so dies with the node. */
export interface Lease {
  presence: NodePresence;
  ttlMs: number;
}

export interface Leases {
  /** Sets this node's lease, or with null ends it, and gives the presence on the other nodes. */
  exchange(room: string, lease: Lease | null): Promise<NodePresence[]>;
}

/** Hints of what other nodes do. Any of them may be lost, late or repeated. */
export interface RoomListener {
  /** An entry that is not `isConfirmed` must not be shown until a read has given it. */
  onEntry(entry: string, after: string | null, isConfirmed: boolean): void;
  onPresence(): void;
  /** The subscription holds from now on, and anything before may have been missed. */
  onSubscribed(): void;
}

export interface Feed {
  /** A room has one listener on a node. Returns the function that unsubscribes. */
  subscribe(room: string, listener: RoomListener): () => void;
}

/** Short messages to all nodes, the sender too. Any of them may be lost, late or repeated. */
export interface Hints {
  publish(topic: string, text: string): void;
  /** The subscription lasts as long as the store. */
  subscribe(topic: string, listener: (text: string) => void): void;
}

/** A lease for each live node, on a text of its own. */
export interface NodeLeases {
  /** Sets this node's, or with null ends it, and gives the other nodes' texts. */
  exchange(text: string | null, ttlMs: number): Promise<string[]>;
}

/** One node's connection to the store. Every call settles within seconds. */
export interface Store {
  readonly logs: Logs;
  readonly leases: Leases;
  readonly feed: Feed;
  readonly hints: Hints;
  readonly listings: Listings;
  readonly tickets: Tickets;
  /** Absent if no other process can share the store. */
  readonly nodes?: NodeLeases;
  /** For how long a failover may still take an entry back; 0 if there is none to fear. */
  readonly replicationMs: number;
  /** The latest time at which the store was out of this node's reach; 0 if never. */
  lastOutageAt(): number;
  /** Resolves if a game could be played now. */
  checkReady(): Promise<void>;
  close(): Promise<void>;
}

/** The store did not answer, or refused. A write that fails like this may still have happened. */
export class StoreError extends OutageError {
  override readonly name = "StoreError";
}

/** The store is there, but something else has written to one room's key. */
export class DamagedKeyError extends StoreError {
  constructor() {
    super("The room's log is damaged.");
  }
}
