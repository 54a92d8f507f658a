/** The screen of a game under way or about to begin, for players and spectators. */
import "./playing.css";
import type { FunctionComponent, VNode } from "preact";
import { dueOf, isMyTurn } from "../../../../shared/summary/due.ts";
import { isWaitingForBoth } from "../../../../shared/summary/remedies.ts";
import type { Seat, Ship, View } from "../../../sdk/index.ts";
import { Fleets } from "../../components/fleets/fleets.tsx";
import { Sentence } from "../../components/fleets/sentence.tsx";
import { t } from "../../i18n/format.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { FireBar } from "./fire-bar.tsx";
import { ShowShips } from "./show-ships.tsx";
import { describeLatestShots, describeSalvoAt } from "./shot-wording.ts";
import { useAiming } from "./use-aiming.ts";
import { usePeek } from "./use-peek.ts";
import { headlineOf } from "./wording.ts";

export { describeShotEvent } from "./shot-wording.ts";

interface PlayingProps extends RoomProps {
  /** Goes around a spectator's boards. The page supplies it, since one feature does not import another. */
  Spectator?: FunctionComponent<{ view: View; children: VNode }>;
}

export function Playing({ room, view, Spectator }: PlayingProps): VNode {
  const aiming = useAiming({ room, view });
  const peek = usePeek({ room, view });
  const isMine = isMyTurn(view);
  const fleets = (
    <Fleets
      view={withPeeked(view, peek.ships)}
      aiming={view.you === null ? undefined : aiming}
      fireBar={<FireBar view={view} aiming={aiming} />}
      caption={(owner) => <SalvoResults view={view} owner={owner} />}
    />
  );

  return (
    <>
      <div class="turn" data-mine={isMine}>
        <span class="turn-flag">
          <Icon name={isMine ? "target" : view.you === null ? "eye" : "anchor"} />
        </span>
        <div>
          <h1 aria-label={headlineOf(view)}>
            <Sentence view={view} text={headlineOf(view)} />
          </h1>
          <p>
            <Sentence view={view} text={describeLatestShots(view) || openingOf(view)} />
          </p>
        </div>
      </div>
      {Spectator ? <Spectator view={view}>{fleets}</Spectator> : fleets}
      <ShowShips view={view} peek={peek} />
    </>
  );
}

/** The banner has room only for a salvo's totals. */
function SalvoResults({ view, owner }: { view: View; owner: Seat }): VNode | null {
  const text = describeSalvoAt(view, owner);
  return text ? (
    <p class="salvo-results">
      <Sentence view={view} text={text} />
    </p>
  ) : null;
}

function withPeeked(view: View, ships: Ship[] | null): View {
  const [hider, hunter] = view.seats;
  return ships && hider ? { ...view, seats: [{ ...hider, ships }, hunter] } : view;
}

function openingOf(view: View): string {
  const { you, phase, seats } = view;
  if (you === null) return t("playing.watching");
  if (phase === "firing") return t("playing.noShots");
  if (seats.includes(null)) return t(view.challenge ? "playing.challenged" : "playing.invite");
  const isPlaced = dueOf(view).kind === "first-turn";
  return t(isPlaced && isWaitingForBoth(view) ? "playing.whenBoth" : "playing.soon");
}
