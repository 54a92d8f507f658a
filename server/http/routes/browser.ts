/** The routes by which a browser keeps a guest's seats in a cookie, and asks for Web Push. */
import { z } from "zod";
import { LIMITS } from "../../../shared/core/limits.ts";
import { accept } from "../../../shared/core/result.ts";
import type { GuestSeat } from "../../../shared/protocol/accounts.ts";
import { readRoomCode } from "../../../shared/protocol/room-code.ts";
import { readOwnCookie, SESSION_COOKIE } from "../../accounts/session-cookie.ts";
import { list, text } from "../../limits/fields.ts";
import { subscribe, unsubscribe, type Subscriber } from "../../notifications/push-subscriptions.ts";
import { playerOf } from "../../rooms/log/digests.ts";
import { setCookie } from "../cookies.ts";
import { databaseRoute, route, type Route } from "../route.ts";
import { secret, SEATS } from "./inputs.ts";
import { DONE } from "./replies.ts";

/** Safari clears a page's storage after a week without a visit, but keeps a server's cookies. */
const SEATS_COOKIE = { name: "battleship_seats", path: "/api/browser" };
/** nginx's buffer for a reply's headers is 4 KiB, and the other headers need their share. */
const MAX_COOKIE_CHARACTERS = 2600;

const endpoint = text(2048);

export const BROWSER_ROUTES: Route[] = [
  route(
    {
      method: "get",
      path: "/browser",
      summary: "What this browser's cookies hold: a guest's seats, and whether it is signed in.",
      ...{ access: "anyone", ownOriginOnly: true },
      reply: z.object({ ...SEATS.shape, hasSession: z.boolean() }),
    },
    async ({ request, services: { settings, withDatabase } }) => {
      const session = readOwnCookie(request, settings, SESSION_COOKIE);
      // While the database is away, the seats are still given, and the sign-in counts.
      const signIn = session && withDatabase?.signIns.find("session", session).catch(() => true);
      return accept({
        seats: readSeats(readOwnCookie(request, settings, SEATS_COOKIE.name) ?? ""),
        hasSession: Boolean(await signIn),
      });
    },
  ),
  route(
    {
      method: "put",
      path: "/browser/seats",
      summary: "Replaces the seats in the cookie by as many of these as fit, from the first on.",
      ...{ access: "anyone", ownOriginOnly: true, body: SEATS, reply: z.object({ kept: z.int() }) },
    },
    (call) => {
      const value = writeSeats(call.body.seats);
      setCookie(call, SEATS_COOKIE, value);
      return accept({ kept: readSeats(value).length });
    },
  ),
  databaseRoute(
    {
      method: "get",
      path: "/push",
      summary: "The key with which a browser subscribes to this server's Web Push.",
      ...{ access: "anyone", reply: z.object({ publicKey: z.string() }) },
    },
    (_, { push }) => accept({ publicKey: push.publicKey }),
  ),
  databaseRoute(
    {
      method: "put",
      path: "/push/subscription",
      summary:
        "Sends this browser the notices of your account, and of the guests with these secrets.",
      ...{ access: "optional", reply: DONE },
      body: z.strictObject({
        subscription: z.object({ endpoint, keys: z.object({ p256dh: text(100), auth: text(30) }) }),
        secrets: list(secret, LIMITS.seatsPerRequest).optional(),
      }),
    },
    ({ body: { subscription, secrets = [] }, signIn, principal }, services) => {
      const subscribers: Subscriber[] = [...new Set(secrets)].map((each) => {
        return { player: playerOf(each), credential: null };
      });
      if (signIn) subscribers.push({ player: signIn.account.id, credential: signIn.credential });
      return subscribe(services, principal.limiter, subscription, subscribers);
    },
  ),
  databaseRoute(
    {
      method: "delete",
      path: "/push/subscription",
      summary: "Sends this browser no more notices.",
      ...{ access: "anyone", body: z.strictObject({ endpoint }), reply: DONE },
    },
    async ({ body }, { database }) => {
      await unsubscribe(database, body.endpoint);
      return accept({});
    },
  ),
];

/** The page's own secrets need no escaping. Any other is left out. */
function writeSeats(seats: GuestSeat[]): string {
  let value = "";
  for (const { room, secret } of seats) {
    if (readRoomCode(room) !== room || !/^[\w-]+$/.test(secret)) continue;
    const longer = `${value}${room}.${secret}~`;
    if (longer.length > MAX_COOKIE_CHARACTERS) break;
    value = longer;
  }
  return value;
}

function readSeats(value: string): GuestSeat[] {
  return Array.from(value.matchAll(/(\w{8})\.([\w-]{16,128})~/g), ([, room = "", secret = ""]) => {
    return { room, secret };
  });
}
