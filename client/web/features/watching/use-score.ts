/** The score between a duel's two players before this game. It needs no connection and no sign-in. */
import { useEffect, useState } from "preact/hooks";
import type { Score } from "../../../../shared/protocol/history.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { seriesBefore, type ChainLink, type Series } from "../../../../shared/summary/series.ts";
import { httpApi, requestJson } from "../../../sdk/http.ts";

export type PastGames = Series & { of: "rematches" | "listed" };

const api = httpApi(location.origin);
/** Ended games do not change, so a spectator who follows a chain loads each of them once. */
const endedGames = new Map<string, ChainLink>();

/** Null until it is known, and if the two have no earlier game to count. */
export function useScore(view: View): PastGames | null {
  const [score, setScore] = useState<PastGames | null>(null);
  useEffect(() => {
    let isWanted = true;
    setScore(null);
    void findScore(view).then((found) => isWanted && found?.games && setScore(found));
    return () => void (isWanted = false);
  }, [view.room]);
  return score;
}

async function findScore(view: View): Promise<PastGames | null> {
  if (view.rules.mode !== "duel") return null;
  // An unlisted chain's games are not among the listed ones.
  const listed = view.listed || view.previous === null ? await readListedScore(view) : null;
  return listed?.games ? listed : { ...(await seriesBefore(view, loadGame)), of: "rematches" };
}

async function readListedScore({ seats }: View): Promise<PastGames | null> {
  const [first, second] = seats.map((seat) => seat?.account && encodeURIComponent(seat.name ?? ""));
  if (!first || !second) return null;
  const score = await requestJson<Score>(`/api/players/${first}/score/${second}`);
  if (!score.ok) return null;
  const { games, wins, losses } = score.value;
  return { of: "listed", wins: [wins, losses], games, isWhole: true };
}

async function loadGame(code: string): Promise<ChainLink | null> {
  if (!endedGames.has(code)) {
    const view = await api.view(code);
    if (view.ok) endedGames.set(code, { previous: view.value.previous, winner: view.value.winner });
  }
  return endedGames.get(code) ?? null;
}
