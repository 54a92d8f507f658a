/** Hints between nodes, over pub/sub. They share the channel of a room that cannot exist. */
import { EventEmitter } from "node:events";
import type { Feed, Hints } from "../store.ts";
import type { Clients } from "./clients.ts";
import type { Keys } from "./keys.ts";
import type { PubSub } from "./pub-sub.ts";

const ROOM = "hints";

export function redisHints(
  { commands }: Clients,
  { keys, pubSub, feed }: { keys: Keys; pubSub: PubSub; feed: Feed },
): Hints {
  const listeners = new EventEmitter();
  return {
    publish(topic, text) {
      // In the form of an entry, with the topic in the place of the tag before it.
      commands[pubSub.publish](keys.log(ROOM), `e${topic} ${text}`).catch(() => undefined);
    },
    subscribe(topic, listener) {
      if (listeners.eventNames().length === 0) {
        feed.subscribe(ROOM, {
          onEntry: (text, heard) => listeners.emit(`topic ${heard}`, text),
          onPresence: () => undefined,
          onSubscribed: () => undefined,
        });
      }
      listeners.on(`topic ${topic}`, listener);
    },
  };
}
