/** Finds which round of its match an ended hunt is, and fetches the first round for a second. */
import { useEffect, useState } from "preact/hooks";
import { findRound, type Round } from "../../../../shared/summary/match.ts";
import { BattleshipError, type View } from "../../../sdk/index.ts";
import { describeError } from "../../components/refusals.ts";
import { isLocal } from "../../state/local-games.ts";
import { api, client } from "../../state/session.ts";
import { openRecords } from "../../state/storage.ts";
import { openRoundCache } from "./round-cache.ts";

export type RoundSearch =
  | { state: "loading" }
  | { state: "ready"; found: Round }
  | { state: "failed"; problem: string; retry: () => void };

const cache = openRoundCache(openRecords(() => localStorage));

/** Null for a duel. */
export function useRound(view: View): RoundSearch | null {
  const [search, setSearch] = useState<RoundSearch>({ state: "loading" });
  const isHunt = view.rules.mode === "hunt";

  function start(): void {
    setSearch({ state: "loading" });
    findRound(view, (code) => loadRoom(code, view), cache).then(
      (found) => setSearch({ state: "ready", found }),
      (error: unknown) =>
        setSearch({ state: "failed", problem: describeError(error), retry: start }),
    );
  }

  useEffect(() => {
    if (isHunt && view.previous !== null) start();
  }, [view.room]);
  if (!isHunt) return null;
  return view.previous === null ? { state: "ready", found: { round: 1 } } : search;
}

/** A closed room shows itself only to its players, whose secrets a rematch keeps. */
async function loadRoom(code: string, later: View): Promise<View | null> {
  if (isLocal(later)) return later.readEarlier(code);
  try {
    if (!later.watchable) return await client.preview(code);
    const seen = await api.view(code);
    if (!seen.ok) throw new BattleshipError(seen.error);
    return seen.value;
  } catch (error) {
    if (error instanceof BattleshipError && error.code === "no-such-room") return null;
    throw error;
  }
}
