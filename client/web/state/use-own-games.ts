/** The account's games and this browser's guest seats as one list, which is kept up to date. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { account } from "./account.ts";
import { loadOpenGames, loadRecentGames, openGames, recentGames } from "./account-games.ts";
import { byUrgency, type OwnGame } from "./game-order.ts";
import { latestNotice } from "./notices.ts";
import { refreshGames } from "./refresh-games.ts";
import type { ListedSeat } from "./seats.ts";
import { seats } from "./session.ts";
import { isOver } from "./summary.ts";
import { usePolling } from "./use-polling.ts";

const GUEST_EVERY_MS = 5000;
/** Notices bring most of an account's news at once. */
const ACCOUNT_EVERY_MS = 15_000;

/** Of a guest's games, only the first `inSight` are asked about in every round. */
export function useOwnGames(inSight: number): OwnGame[] {
  const held = useSignal(guestSeats());
  const count = useRef(inSight);
  count.current = inSight;

  async function refreshSeats(isFresh: boolean): Promise<void> {
    // A game beyond the fold may have become the player's turn, and so belong at the top.
    const due = byUrgency(guestSeats()).filter(
      ({ game }, index) =>
        index < count.current || (game.wantsRematch ?? (isFresh && !isOver(game))),
    );
    await refreshGames(
      due.flatMap(({ seat }) => seat ?? []),
      isFresh,
    );
    held.value = guestSeats();
  }

  usePolling(refreshSeats, GUEST_EVERY_MS);
  usePolling(refreshAccountGames, ACCOUNT_EVERY_MS);
  useEffect(() => {
    const known = [latestNotice.value, account.value] as const;
    const onNews = (news: unknown): void => {
      if (!news || known.some((each) => each === news)) return;
      void refreshSeats(true);
      void refreshAccountGames();
    };
    const stops = [
      latestNotice.subscribe(onNews),
      account.subscribe(onNews),
      seats.onChange.add(() => (held.value = guestSeats())),
    ];
    return () => stops.forEach((stop) => stop());
  }, []);

  const open = Array.isArray(openGames.value) ? openGames.value : [];
  const recent = recentGames.value.filter(({ room }) => !open.some((each) => each.room === room));
  return byUrgency([...open, ...recent, ...held.value]);
}

/** In this order, so that a game which is archived meanwhile is in one list or the other. */
export async function refreshAccountGames(): Promise<void> {
  await loadOpenGames();
  await loadRecentGames();
}

function guestSeats(): OwnGame[] {
  return seats
    .all()
    .filter((seat): seat is ListedSeat => seat.game !== null)
    .map((seat) => ({ room: seat.room, game: seat.game, seat }));
}
