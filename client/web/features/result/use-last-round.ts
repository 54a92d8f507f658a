/** Fetches the game of which the present one is the rematch. */
import { useEffect, useState } from "preact/hooks";
import { opponentOf } from "../../../../shared/game/seat.ts";
import type { View } from "../../../sdk/index.ts";
import { fetchView } from "../../state/api.ts";
import { readRoute } from "../../state/routes.ts";
import { client } from "../../state/session.ts";

type LastRound =
  { state: "loading" } | { state: "ready"; view: View } | { state: "failed"; problem: string };

export function useLastRound({ you, watchable }: View, code: string): LastRound {
  const [round, setRound] = useState<LastRound>({ state: "loading" });
  useEffect(() => {
    (watchable ? fetchAsSpectator(code) : fetchAsPlayer(code)).then(
      (seen) =>
        setRound({ state: "ready", view: { ...seen, you: you === null ? null : opponentOf(you) } }),
      (error: unknown) => setRound({ state: "failed", problem: (error as Error).message }),
    );
  }, [code]);
  return round;
}

async function fetchAsSpectator(code: string): Promise<View> {
  const seen = await fetchView(code);
  if (!seen.ok) throw new Error(seen.error.message);
  return seen.value;
}

/** A closed room shows itself only to its players. A rematch keeps their secrets, so this is one. */
async function fetchAsPlayer(code: string): Promise<View> {
  const room = await client.join(code);
  const shown = readRoute(location.pathname);
  // The SDK has one Room for a code, and Back may have put this one on the screen meanwhile.
  if (!("code" in shown && shown.code === code)) void room.leave();
  return room.view;
}
