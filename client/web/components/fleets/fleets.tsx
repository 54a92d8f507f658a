/** Each fleet of a game on its board, with its ships afloat and the statistics of the shots at it. */
import "./fleets.css";
import type { VNode } from "preact";
import { opponentOf } from "../../../../shared/game/seat.ts";
import { fleetOwners, isRace } from "../../../../shared/summary/players.ts";
import type { Cell, Seat, View } from "../../../sdk/index.ts";
import { Board, type Activation } from "../../board/board.tsx";
import { Effects } from "../../board/effects.tsx";
import { seatPicture } from "../../board/seat-picture.ts";
import { t } from "../../i18n/format.ts";
import { subjectOf } from "../../i18n/names.ts";
import { Sentence } from "./sentence.tsx";
import { ShipsAfloat } from "./ships-afloat.tsx";
import { Statistics } from "./statistics.tsx";

/** What the opponent's board needs in order to be fired at. */
export interface Targeting {
  /** It is the player's turn, and another shot may be chosen. */
  ready: boolean;
  /** Fired at or queued, with no answer yet. */
  pending: Cell[];
  /** Aimed at. */
  cells: Cell[];
  /** Called for each press on the board, before `choose`. */
  notePress: (event: MouseEvent) => void;
  choose: (cell: Cell, means: Activation) => void;
}

interface FleetsProps {
  view: View;
  aiming?: Targeting;
  /** Shown under the board that is fired at. */
  fireBar?: VNode;
  /** Shown under each fleet's board. */
  caption?: (owner: Seat) => VNode | null;
  /** SVG to draw over a fleet's board, in cell units. */
  overlay?: (owner: Seat) => VNode | null;
}

export function Fleets({ view, aiming, fireBar, caption, overlay }: FleetsProps): VNode {
  const { you } = view;
  // The board to fire at comes first, which on a phone is the one in sight.
  const owners = you === null ? fleetOwners(view) : fleetOwners(view).toReversed();
  return (
    <div
      class="fleets"
      data-boards={owners.length}
      data-aiming={Boolean(aiming)}
      data-watching={you === null}
    >
      {owners.map((owner) => (
        <Fleet
          key={owner}
          view={view}
          owner={owner}
          aiming={you === opponentOf(owner) ? aiming : undefined}
          fireBar={fireBar}
          caption={caption}
          overlay={overlay}
        />
      ))}
    </div>
  );
}

function Fleet(props: FleetsProps & { owner: Seat }): VNode {
  const { view, owner, aiming, fireBar, caption, overlay } = props;
  const title = fleetTitle(view, owner);
  return (
    <section class="fleet" aria-label={title}>
      <h2 aria-label={title}>
        <Sentence view={view} text={title} />
      </h2>
      <div class="fleet-board" onMouseDownCapture={aiming?.notePress}>
        <Board
          label={title}
          id={`fleet${owner}`}
          picture={seatPicture(view, owner, aiming && [...aiming.pending, ...aiming.cells])}
          disabled={aiming && !aiming.ready}
          onActivate={aiming?.choose}
          Effects={Effects}
        >
          {overlay?.(owner)}
          {aiming?.pending.map(({ row, col }) => (
            <circle
              key={`${row},${col}`}
              class="pending-shot"
              cx={col + 0.5}
              cy={row + 0.5}
              r={0.42}
            />
          ))}
        </Board>
      </div>
      {aiming && fireBar}
      {caption?.(owner)}
      <ShipsAfloat view={view} owner={owner} />
      <Statistics view={view} owner={owner} />
    </section>
  );
}

function fleetTitle(view: View, owner: Seat): string {
  if (isRace(view)) return t("fleet.ofRace");
  return view.seats[owner] ? t("fleet.title", subjectOf(view, owner)) : t("fleet.ofFreeSeat");
}
