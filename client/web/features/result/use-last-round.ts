/** Fetches the game of which the present one is the rematch. */
import { useEffect, useState } from "preact/hooks";
import { opponentOf } from "../../../../shared/game/seat.ts";
import { readRoomPath } from "../../../../shared/protocol/room-link.ts";
import { BattleshipError, type View } from "../../../sdk/index.ts";
import { describeError } from "../../components/refusals.ts";
import { client, api } from "../../state/session.ts";

type LastRound =
  { state: "loading" } | { state: "ready"; view: View } | { state: "failed"; problem: string };

export function useLastRound({ you, watchable }: View, code: string): LastRound {
  const [round, setRound] = useState<LastRound>({ state: "loading" });
  useEffect(() => {
    (watchable ? fetchAsSpectator(code) : fetchAsPlayer(code)).then(
      (seen) =>
        setRound({ state: "ready", view: { ...seen, you: you === null ? null : opponentOf(you) } }),
      (error: unknown) => setRound({ state: "failed", problem: describeError(error) }),
    );
  }, [code]);
  return round;
}

async function fetchAsSpectator(code: string): Promise<View> {
  const seen = await api.view(code);
  if (!seen.ok) throw new BattleshipError(seen.error);
  return seen.value;
}

/** A closed room shows itself only to its players. A rematch keeps their secrets, so this is one. */
async function fetchAsPlayer(code: string): Promise<View> {
  const room = await client.join(code);

  // The SDK has one Room for a code, and Back may have put this one on the screen meanwhile.
  if (readRoomPath(location.pathname)?.code !== code) void room.leave();
  return room.view;
}
