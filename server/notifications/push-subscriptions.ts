/** The browsers that have asked for Web Push, and the services that they may name. */
import { ECDH, hash } from "node:crypto";
import { LIMITS } from "../../shared/core/limits.ts";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { Database } from "../database/database.ts";
import type { PushSubscriptionRow } from "../database/tables.ts";
import type { RateLimiter } from "../limits/rate-limiter.ts";

/** As a browser's `PushSubscription.toJSON()` gives it. */
export interface Subscription {
  endpoint: string;
  keys: { p256dh: string; auth: string };
}

export type Subscriber = Pick<PushSubscriptionRow, "player" | "credential">;

/** Chrome's, Firefox's, Safari's and Edge's. */
const BROWSER_SERVICES =
  /^https:\/\/(fcm\.googleapis\.com|([a-z\d-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))$/;
const AUTH_BYTES = 16;
const ROW_BYTES = 200;

/** An endpoint is a stranger's input, and the server would send a request to it. */
export function isAllowedEndpoint(endpoint: string, pushServices: string[]): boolean {
  const url = URL.parse(endpoint);
  if (url?.username !== "" || url.password !== "") return false;
  // A `blob:` address has the origin of the address within it.
  if (!url.href.startsWith(`${url.origin}/`)) return false;
  return BROWSER_SERVICES.test(url.origin) || pushServices.includes(url.origin);
}

/** The browser is told of these players' games from now on, and of no others. */
export async function subscribe(
  { database, pushServices }: { database: Database; pushServices: string[] },
  limiter: RateLimiter,
  { endpoint, keys }: Subscription,
  subscribers: Subscriber[],
): Promise<Result<object>> {
  if (!isAllowedEndpoint(endpoint, pushServices)) {
    const message = "This server does not send notifications through that push service.";
    return refuse("bad-request", message, { field: "endpoint", cause: "unknown-push-service" });
  }
  if (!areUsable(keys)) {
    return refuse("bad-request", "The subscription's keys are malformed.", { field: "keys" });
  }
  const [id, subscription] = [idOf(endpoint), JSON.stringify({ endpoint, keys })];
  const stored = await database
    .selectFrom("pushSubscriptions")
    .select("player")
    .where("id", "=", id)
    .execute();
  const added = subscribers.filter(({ player }) => !stored.some((row) => row.player === player));
  const refused = limiter.chargeStorage(added.length * (subscription.length + ROW_BYTES));
  if (refused) return refused;

  await database.transaction().execute(async (transaction) => {
    await transaction.deleteFrom("pushSubscriptions").where("id", "=", id).execute();
    if (subscribers.length === 0) return;
    await transaction
      .insertInto("pushSubscriptions")
      .values(subscribers.map((each) => ({ ...each, id, subscription, renewedAt: Date.now() })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
  return accept({});
}

/** Only the browser and its push service know the endpoint, so it is proof enough. */
export async function unsubscribe(database: Database, endpoint: string): Promise<void> {
  await database.deleteFrom("pushSubscriptions").where("id", "=", idOf(endpoint)).execute();
}

/** The most recently renewed. */
export async function subscriptionIdsOf(database: Database, player: string): Promise<string[]> {
  const rows = await database
    .selectFrom("pushSubscriptions")
    .select("id")
    .where("player", "=", player)
    .orderBy("renewedAt", "desc")
    .limit(LIMITS.pushSubscriptionsPerPlayer)
    .execute();
  return rows.map(({ id }) => id);
}

function idOf(endpoint: string): string {
  return hash("sha256", endpoint, "base64url");
}

function areUsable({ p256dh, auth }: Subscription["keys"]): boolean {
  try {
    const key = Buffer.from(p256dh, "base64url");
    const isPoint = key.equals(ECDH.convertKey(key, "prime256v1") as Buffer) && key.length > 1;
    return isPoint && Buffer.from(auth, "base64url").length === AUTH_BYTES;
  } catch {
    return false;
  }
}
