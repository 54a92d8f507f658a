/** Chooses the game that the Watch page shows, from the server's ranking. */
import { useRef, useState } from "preact/hooks";
import { isSlow } from "../../../../shared/game/rules.ts";
import type { Listing } from "../../../../shared/protocol/listing.ts";
import { requestJson } from "../../../sdk/http.ts";
import { usePolling } from "../../state/use-polling.ts";

const REFRESH_EVERY_MS = 3000;

interface Choice {
  state: "loading" | "ready" | "failed";
  /** The best first. */
  games: Listing[];
  code: string | null;
}

export function useBestGames(): Omit<Choice, "games"> & { hasOther: boolean; moveOn: () => void } {
  const [choice, setChoice] = useState<Choice>({ state: "loading", games: [], code: null });
  /** Games that have been left come last, so that Next game goes round them all. */
  const left = useRef<string[]>([]);
  const bestOf = (games: Listing[]): Listing | undefined =>
    games.toSorted((a, b) => left.current.indexOf(a.room) - left.current.indexOf(b.room))[0];

  usePolling(async () => {
    const answer = await requestJson<{ rooms: Listing[] }>("/api/best-games");
    setChoice((before) => {
      if (!answer.ok) return { ...before, state: "failed" };
      const games = answer.value.rooms;
      const [shown, best] = [games.find(({ room }) => room === before.code), bestOf(games)];
      // A game that was shown for want of a live one gives way to it, unless that one was skipped.
      const givesWay =
        shown && !isInPlay(shown) && best && isInPlay(best) && !left.current.includes(best.room);
      const code = before.code === null || givesWay ? (best?.room ?? null) : before.code;
      return { state: "ready", games, code };
    });
  }, REFRESH_EVERY_MS);

  function moveOn(): void {
    setChoice(({ state, games: all, code }) => {
      const games = all.filter(({ room }) => room !== code);
      const listed = (room: string): boolean => games.some((game) => game.room === room);
      left.current = [...left.current.filter(listed), code ?? ""];
      return { state, games, code: bestOf(games)?.room ?? null };
    });
  }

  const { state, games, code } = choice;
  return { state, code, hasOther: games.some(({ room }) => room !== code), moveOn };
}

function isInPlay({ phase, rules }: Listing): boolean {
  return phase === "firing" && !isSlow(rules);
}
