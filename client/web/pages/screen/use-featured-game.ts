/** Watches the best-placed entrant's game to its end, and then moves on to the next such game. */
import { useEffect, useState } from "preact/hooks";
import type { TournamentView } from "../../../../shared/protocol/tournament.ts";
import type { Client, Room, View } from "../../../sdk/index.ts";

/** How long a result is shown, and how soon a room that could not be watched is tried again. */
const PAUSE_MS = 4000;

export function useFeaturedGame(client: Client, tournament: TournamentView): View | null {
  const [code, setCode] = useState<string | null>(null);
  const [game, setGame] = useState<View | null>(null);
  const best = leadersRoom(tournament);
  useEffect(() => {
    if (code === null) setCode(best);
  }, [code, best]);

  useEffect(() => {
    if (code === null) return;
    const leaving = new AbortController();
    let watched: Room | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function moveOn(): void {
      if (!leaving.signal.aborted) timer ??= setTimeout(() => setCode(null), PAUSE_MS);
    }
    function show(view: View): void {
      if (!leaving.signal.aborted) setGame(view);
      if (view.phase === "ended") moveOn();
    }

    client.watch(code, { signal: leaving.signal }).then((room) => {
      watched = room;
      room.onView(show);
      room.onClose(moveOn);
      show(room.view);
    }, moveOn);
    return () => {
      leaving.abort();
      clearTimeout(timer);
      void watched?.leave();
    };
  }, [code]);

  // The game before stays up while the next one opens.
  return code === null && best === null ? null : game;
}

function leadersRoom({ standings, games }: TournamentView): string | null {
  const ranked = standings.toSorted((a, b) => a.rank - b.rank || (a.seed ?? 0) - (b.seed ?? 0));
  const leader = ranked.find(({ playing }) => playing !== null);
  return leader?.playing ?? games.find(({ ended, room }) => !ended && room)?.room ?? null;
}
