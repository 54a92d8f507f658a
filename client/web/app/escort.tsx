/** Takes an entrant to each of their games, from whichever page they are on. */
import "./escort.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect } from "preact/hooks";
import { roomPath } from "../../../shared/protocol/room-link.ts";
import { tournamentPath } from "../../../shared/protocol/tournament-link.ts";
import { GameButton } from "../components/tournament/game-button.tsx";
import { isolate, t } from "../i18n/format.ts";
import { tournamentKeys } from "../state/tournament-keys.ts";
import { claimGame } from "../state/tournament-store.ts";
import {
  endedGames,
  gameOf,
  takeSeat,
  useTournament,
  type Followed,
} from "../state/tournaments.ts";

/** Each takes a connection. */
const MAX_AWAITED = 5;
/**
 * Of several tabs the one in use goes first, even if it waits for a result to be read, and the
 * rest then stay where they are.
 */
const DELAY_MS = { focused: 0, overResult: 3000, unfocused: 3500, hidden: 4500 };

export function Escort(): VNode {
  const awaited = tournamentKeys.value.filter((key) => key.isAwaited).slice(0, MAX_AWAITED);
  return (
    <>
      {awaited.map(({ code }) => (
        <Awaited key={code} code={code} />
      ))}
    </>
  );
}

function Awaited({ code }: { code: string }): VNode | null {
  const following = useTournament(code);
  const { path } = useLocation();
  // A projector stays on the tournament.
  if (following.state !== "open" || path.endsWith("/screen")) return null;
  const room = gameOf(following.view);
  return room === null ? null : <Summons key={room} followed={following} room={room} />;
}

function Summons({ followed, room }: { followed: Followed; room: string }): VNode | null {
  const { path, route } = useLocation();
  const { code, title } = followed.view;

  useEffect(() => {
    const timer = setTimeout(() => {
      const isFirst = claimGame({ code, secret: followed.secret }, room);
      if (!isFirst || location.pathname === roomPath(room)) return;
      void takeSeat(followed, room).then(() => route(roomPath(room)));
    }, delayMs());
    return () => clearTimeout(timer);
  }, []);

  // The tournament's own page has the same button.
  if (path === roomPath(room) || path === tournamentPath(code)) return null;
  return (
    <div class="summons" role="status">
      <p>{t("tournament.summons", { title: isolate(title) })}</p>
      <GameButton followed={followed} room={room} class="primary">
        {t("tournament.goToGame")}
      </GameButton>
    </div>
  );
}

function delayMs(): number {
  const isOnResult = endedGames.value.some((room) => location.pathname === roomPath(room));
  if (document.hidden) return DELAY_MS.hidden;
  if (!document.hasFocus()) return DELAY_MS.unfocused;
  return isOnResult ? DELAY_MS.overResult : DELAY_MS.focused;
}
