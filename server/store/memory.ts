/** The store for a single process, whose games end with it. */
import { EventEmitter } from "node:events";
import { ExpiringMap } from "./expiring-map.ts";
import { memoryListings, memoryTickets } from "./memory-lobby.ts";
import {
  tagOf,
  type Append,
  type Feed,
  type Leases,
  type Logs,
  type NodePresence,
  type RoomListener,
  type Store,
} from "./store.ts";

/** What a Redis server is to the Redis store: the data that several nodes share. */
export class MemoryData {
  readonly logs = new ExpiringMap<string[]>();
  readonly codes = new ExpiringMap<string>();
  readonly listings = memoryListings();
  readonly tickets = memoryTickets();
  readonly nodes = new Set<MemoryNode>();
}

interface MemoryNode {
  listeners: Map<string, RoomListener>;
  hints: EventEmitter;
  leases: ExpiringMap<NodePresence>;
}

/** Tells the other nodes of an entry that has been stored. */
type Publish = (room: string, append: Append) => void;

function memoryLogs(data: MemoryData, publish: Publish): Logs {
  return {
    append(room, append) {
      const log = data.logs.get(room) ?? [];
      const last = log.at(-1);
      if ((last === undefined ? null : tagOf(last)) !== append.after) return Promise.resolve(false);
      log.push(append.entry);
      data.logs.set(room, log, append.ttlMs);
      publish(room, append);
      return Promise.resolve(true);
    },
    read: (room, from, limit = Infinity) =>
      Promise.resolve(data.logs.get(room)?.slice(from, from + limit) ?? []),
    reserveCode(key, proposed, ttlMs) {
      const reserved = data.codes.get(key);
      if (reserved === undefined) data.codes.set(key, proposed, ttlMs);
      return Promise.resolve(reserved ?? proposed);
    },
  };
}

/** `logsWith` may keep the logs somewhere that lasts. */
export function memoryStore(
  data = new MemoryData(),
  logsWith = (publish: Publish): Logs => memoryLogs(data, publish),
): Store {
  const self: MemoryNode = {
    listeners: new Map(),
    hints: new EventEmitter(),
    leases: new ExpiringMap(),
  };
  data.nodes.add(self);
  const otherNodes = (): MemoryNode[] => [...data.nodes].filter((node) => node !== self);

  const logs = logsWith((room, { entry, after }) => {
    for (const node of otherNodes()) node.listeners.get(room)?.onEntry(entry, after, true);
  });

  const leases: Leases = {
    exchange(room, lease) {
      const changed = JSON.stringify(self.leases.get(room)) !== JSON.stringify(lease?.presence);
      if (lease) self.leases.set(room, lease.presence, lease.ttlMs);
      else self.leases.delete(room);
      for (const node of changed ? otherNodes() : []) node.listeners.get(room)?.onPresence();
      return Promise.resolve(otherNodes().flatMap((node) => node.leases.get(room) ?? []));
    },
  };

  const feed: Feed = {
    subscribe(room, listener) {
      self.listeners.set(room, listener);
      queueMicrotask(() => self.listeners.get(room)?.onSubscribed());
      return () => self.listeners.delete(room);
    },
  };

  return {
    logs,
    leases,
    feed,
    hints: {
      publish: (topic, text) => data.nodes.forEach((node) => node.hints.emit(topic, text)),
      subscribe: (topic, listener) => void self.hints.on(topic, listener),
    },
    listings: data.listings,
    tickets: data.tickets,
    replicationMs: 0,
    lastOutageAt: () => 0,
    checkReady: () => Promise.resolve(),
    close() {
      self.listeners.clear();
      self.hints.removeAllListeners();
      return Promise.resolve();
    },
  };
}
