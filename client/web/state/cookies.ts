/**
 * What the server's cookies hold, which no script can read: the sign-in, and a copy of the guest's
 * seats. Safari clears a page's storage after a week without a visit, but keeps these.
 */
import { LIMITS } from "../../../shared/core/limits.ts";
import type { GuestSeat } from "../../../shared/protocol/accounts.ts";
import { httpApi, requestJson } from "../../sdk/http.ts";
import { account, checkAccount, hasAccounts, hasLobby, setAccount } from "./account.ts";
import { isSecret } from "./profile.ts";
import type { HeldSeat, Seats } from "./seats.ts";
import { isOver } from "./summary.ts";
import { rereadKeys } from "./tournament-keys.ts";

/** The cookie keeps a tournament's secret as a seat under its code. */
const MAX_TOURNAMENTS = 15;
const RETRY_MS = { first: 2000, longest: 60_000 };

/** Settles after the first attempt. A failed one is repeated in the background. */
export async function readCookies(seats: Seats, retryMs = RETRY_MS.first): Promise<void> {
  const before = account.value;
  const [server, browser] = await Promise.all([
    httpApi("").serverInfo(),
    requestJson<{ seats: GuestSeat[]; hasSession: boolean }>("/api/browser"),
  ]);
  if (server.ok) {
    hasAccounts.value = server.value.accounts === true;
    hasLobby.value = server.value.lobby !== false;
  }
  if (server.ok && browser.ok) {
    const isSignedIn = hasAccounts.value && browser.value.hasSession;
    if (!isSignedIn && before) setAccount(null);
    if (!isSignedIn || (await checkAccount())) {
      keepSeatsInCookie(seats, browser.value.seats);
      return;
    }
  }
  // Release 1 has no cookies.
  if (server.ok && server.value.accounts === undefined) return;
  setTimeout(() => void readCookies(seats, Math.min(2 * retryMs, RETRY_MS.longest)), retryMs);
}

function keepSeatsInCookie(seats: Seats, kept: GuestSeat[]): void {
  let saved = JSON.stringify(kept);
  let saving = Promise.resolve();

  async function save(): Promise<void> {
    const hasEnded = ({ game }: HeldSeat): number => Number(game !== null && isOver(game));
    const tournaments = rereadKeys()
      .filter(({ role, secret }) => role && isSecret(secret))
      .slice(0, MAX_TOURNAMENTS)
      .map(({ code, secret }) => ({ room: code, secret }));
    const held = seats
      .all()
      .filter((seat) => seat.game ?? seat.isRestored)
      .sort((a, b) => hasEnded(a) - hasEnded(b));
    const wanted = [...tournaments, ...held]
      .slice(0, LIMITS.seatsPerRequest)
      .map(({ room, secret }) => ({ room, secret }));
    const text = JSON.stringify(wanted);
    if (text === saved) return;
    const body = { seats: wanted };
    if ((await requestJson("/api/browser/seats", { method: "PUT", body })).ok) saved = text;
  }

  let isQueued = false;
  function queueSave(): void {
    if (isQueued) return;
    isQueued = true;
    saving = saving.then(() => {
      isQueued = false;
      return save();
    });
  }

  const known = rereadKeys().flatMap(({ role, code }) => (role ? code : []));
  for (const [index, seat] of kept.entries()) {
    if (!known.includes(seat.room)) seats.restore(seat, Date.now() - index);
  }
  seats.onChange.add(queueSave);
  queueSave();
  if (seats.all().some(({ game, isRestored }) => isRestored && !game)) {
    // The next page load tries again.
    import("./restored-seats.ts").then((module) => module.confirmRestored(seats)).catch(() => null);
  }
}
