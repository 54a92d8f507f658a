/** Finds out at start which kind of pub/sub a Redis lets this node use. */
import type { Clients } from "./clients.ts";

/** On a Cluster a plain publication goes to every server, and a sharded one to its slot's alone. */
export const PUB_SUB = {
  sharded: {
    publish: "spublish",
    count: "shardnumsub",
    subscribe: "ssubscribe",
    unsubscribe: "sunsubscribe",
    event: "smessage",
  },
  plain: {
    publish: "publish",
    count: "numsub",
    subscribe: "subscribe",
    unsubscribe: "unsubscribe",
    event: "message",
  },
} as const;

export type PubSub = (typeof PUB_SUB)[keyof typeof PUB_SUB];

const LAG = "Until then, a move reaches players on other nodes up to 4 s late.";

/** If neither kind works it gives the sharded one, which the node keeps trying. */
export async function choosePubSub(
  clients: Clients,
  keyPrefix: string,
): Promise<{ pubSub: PubSub; warning?: string }> {
  const channel = `${keyPrefix}:{probe}:log`;
  const sharded = await failureOf(clients, PUB_SUB.sharded, channel);
  if (sharded === null) return { pubSub: PUB_SUB.sharded };
  const plain = await failureOf(clients, PUB_SUB.plain, channel);
  if (plain === null) {
    return {
      pubSub: PUB_SUB.plain,
      warning: `Redis refuses sharded pub/sub, so plain pub/sub is used (${sharded}).`,
    };
  }
  const grant = /channel/i.test(plain) ? `&${keyPrefix}:*` : `+@pubsub &${keyPrefix}:*`;
  const remedy = plain.includes("NOPERM") ? `Grant its user ${grant}.` : "Turn pub/sub on.";
  return { pubSub: PUB_SUB.sharded, warning: `Redis refuses pub/sub (${plain}). ${remedy} ${LAG}` };
}

/** Redis's reason, or null if publishing and subscribing both work. */
async function failureOf(
  { commands, subscriber }: Clients,
  pubSub: PubSub,
  channel: string,
): Promise<string | null> {
  try {
    await commands[pubSub.publish](channel, "");
    await subscriber[pubSub.subscribe](channel);
    await subscriber[pubSub.unsubscribe](channel);
    return null;
  } catch (error) {
    // Only Redis's own refusal says what it offers. A connection that is not up yet says nothing.
    const { name, message } = error as Error;
    return name === "ReplyError" && /^(NOPERM|ERR)/.test(message) ? message.trim() : null;
  }
}
