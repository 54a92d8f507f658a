/** Subscribes to the rooms that this node holds, and to no others, through any reconnection. */
import type { EventEmitter } from "node:events";
import { Cluster, type Redis } from "ioredis";
import type { Feed, RoomListener } from "../store.ts";
import type { Keys } from "./keys.ts";

interface Subscription {
  listener: RoomListener;
  state: "pending" | "requested" | "active";
}

const RETRY_EVERY_MS = 1000;

export class RedisFeed implements Feed {
  readonly #client: Redis | Cluster;
  readonly #keys: Keys;
  readonly #node: string;
  /** By channel. */
  readonly #subscriptions = new Map<string, Subscription>();
  readonly #retries = setInterval(() => this.#subscribePending(), RETRY_EVERY_MS);

  constructor(client: Redis | Cluster, keys: Keys, node: string) {
    this.#client = client;
    this.#keys = keys;
    this.#node = node;
    client.on("smessage", (channel: string, message: string) => this.#receive(channel, message));
    client.on("close", () => this.#markAllPending());
    // A Cluster client resubscribes by itself, but only asking again tells when that holds.
    client.on(client instanceof Cluster ? "subscribersReady" : "ready", () => {
      this.#markAllPending();
      this.#subscribePending();
    });
    // A master that gives up a slot ends its subscriptions. If the slot is back by the time that
    // ioredis looks, it sees no change and renews nothing, and only this private emitter tells.
    const { subscriberGroupEmitter } = client as object as {
      subscriberGroupEmitter?: EventEmitter;
    };
    subscriberGroupEmitter?.on("moved", () => this.#markAllPending());
  }

  subscribe(room: string, listener: RoomListener): () => void {
    const channel = this.#keys.log(room);
    void this.#requestSubscription(channel, listener);
    return () => {
      this.#subscriptions.delete(channel);
      // It fails only with its connection, which ends the subscription as well.
      this.#client.sunsubscribe(channel).catch(() => undefined);
    };
  }

  isSubscribed(channel: string): boolean {
    return this.#subscriptions.get(channel)?.state === "active";
  }

  close(): void {
    clearInterval(this.#retries);
    this.#subscriptions.clear();
  }

  #markAllPending(): void {
    for (const [channel, { listener }] of this.#subscriptions) {
      this.#subscriptions.set(channel, { listener, state: "pending" });
    }
  }

  #subscribePending(): void {
    if (this.#client.status !== "ready") return;
    for (const [channel, { listener, state }] of this.#subscriptions) {
      if (state === "pending") void this.#requestSubscription(channel, listener);
    }
  }

  async #requestSubscription(channel: string, listener: RoomListener): Promise<void> {
    const subscription: Subscription = { listener, state: "requested" };
    this.#subscriptions.set(channel, subscription);
    try {
      await this.#client.ssubscribe(channel);
    } catch {
      subscription.state = "pending";
      return;
    }
    subscription.state = "active";
    if (this.#subscriptions.get(channel) === subscription) listener.onSubscribed();
  }

  /** The scripts publish `eAFTER ENTRY` for an entry, and `pNODE` when a node's presence changes. */
  #receive(channel: string, message: string): void {
    const listener = this.#subscriptions.get(channel)?.listener;
    if (message.startsWith("e")) {
      const space = message.indexOf(" ");
      listener?.onEntry(message.slice(space + 1), message.slice(1, space) || null);
    } else if (message.startsWith("p") && message.slice(1) !== this.#node) {
      listener?.onPresence();
    }
  }
}
