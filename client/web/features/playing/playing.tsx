/** The screen of a game under way or about to begin, for players and spectators. */
import "./playing.css";
import type { VNode } from "preact";
import type { Ship, View } from "../../../sdk/index.ts";
import { Fleets } from "../../components/fleets/fleets.tsx";
import { headlineOf, latestShotsOf } from "../../components/game-wording.ts";
import { Words } from "../../components/words.tsx";
import { nameCell } from "../../state/preferences.ts";
import { isMyTurn } from "../../state/turn.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { FireBar } from "./fire-bar.tsx";
import { ShowShips } from "./show-ships.tsx";
import { useAiming } from "./use-aiming.ts";
import { usePeek } from "./use-peek.ts";

export function Playing({ room, view }: RoomProps): VNode {
  const aiming = useAiming({ room, view });
  const peek = usePeek({ room, view });
  const isMine = isMyTurn(view);
  const latest = latestShotsOf(view, nameCell);
  return (
    <>
      <div class="turn" data-mine={isMine}>
        <span class="turn-flag">
          <Icon name={isMine ? "target" : view.you === null ? "eye" : "anchor"} />
        </span>
        <div>
          <h1>
            <Words phrase={headlineOf(view)} />
          </h1>
          <p>{latest.length > 0 ? <Words phrase={latest} /> : openingOf(view)}</p>
        </div>
      </div>
      <Fleets
        view={withPeeked(view, peek.ships)}
        aiming={view.you === null ? undefined : aiming}
        fireBar={<FireBar view={view} aiming={aiming} />}
      />
      <ShowShips view={view} peek={peek} />
    </>
  );
}

function withPeeked(view: View, ships: Ship[] | null): View {
  const [hider, hunter] = view.seats;
  return ships && hider ? { ...view, seats: [{ ...hider, ships }, hunter] } : view;
}

function openingOf({ you, phase, seats }: View): string {
  if (you === null) return "You are watching.";
  if (phase === "firing") return "No shot has been fired yet.";
  if (seats.includes(null)) return "Send the invitation to a friend.";
  return "Firing begins as soon as they are ready.";
}
