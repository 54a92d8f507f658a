/** Subscribes to the rooms that this node holds, and to no others, through any reconnection. */
import type { EventEmitter } from "node:events";
import { Cluster, type Redis } from "ioredis";
import type { Feed, RoomListener } from "../store.ts";
import type { Keys } from "./keys.ts";
import { PUB_SUB, type PubSub } from "./pub-sub.ts";

interface Subscription {
  listener: RoomListener;
  state: "pending" | "requested" | "active";
}

interface FeedOptions {
  keys: Keys;
  node: string;
  pubSub: PubSub;
  /** An entry is published before replicas have it, so then it is only a reason to read the log. */
  awaitsReplicas: boolean;
}

const RETRY_EVERY_MS = 1000;

export class RedisFeed implements Feed {
  readonly #client: Redis | Cluster;
  readonly #options: FeedOptions;
  /** By channel. */
  readonly #subscriptions = new Map<string, Subscription>();
  readonly #retries = setInterval(() => this.#subscribePending(), RETRY_EVERY_MS);

  constructor(client: Redis | Cluster, options: FeedOptions) {
    this.#client = client;
    this.#options = options;
    client.on(options.pubSub.event, (channel: string, message: string) =>
      this.#receive(channel, message),
    );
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
    const channel = this.#options.keys.log(room);
    void this.#requestSubscription(channel, listener);
    return () => {
      this.#subscriptions.delete(channel);
      // It fails only with its connection, which ends the subscription as well.
      this.#client[this.#options.pubSub.unsubscribe](channel).catch(() => undefined);
    };
  }

  get rooms(): number {
    return this.#subscriptions.size;
  }

  /** How many of the subscribers that the log's master counts are this node's; -1 if it cannot count. */
  ownSubscribers(channel: string): number {
    // A plain subscriber may be on any member of a Cluster, and each member counts only its own.
    if (this.#client instanceof Cluster && this.#options.pubSub === PUB_SUB.plain) return -1;
    return this.#subscriptions.get(channel)?.state === "active" ? 1 : 0;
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
      await this.#client[this.#options.pubSub.subscribe](channel);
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
      const [after, entry] = [message.slice(1, space) || null, message.slice(space + 1)];
      listener?.onEntry(entry, after, !this.#options.awaitsReplicas);
    } else if (message.startsWith("p") && message.slice(1) !== this.#options.node) {
      listener?.onPresence();
    }
  }
}
