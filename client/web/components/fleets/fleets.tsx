/** Each fleet of a game on its board, with its ships afloat and the statistics of the shots at it. */
import "./fleets.css";
import type { VNode } from "preact";
import { hidesFleet } from "../../../../shared/game/rules.ts";
import { opponentOf, SEATS } from "../../../../shared/game/seat.ts";
import type { Cell, Seat, View } from "../../../sdk/index.ts";
import { Board, type Activation } from "../../board/board.tsx";
import { seatPicture } from "../../board/picture.ts";
import { fleetPhrase, fleetTitle } from "../game-wording.ts";
import { Words } from "../words.tsx";
import { ShipsAfloat } from "./ships-afloat.tsx";
import { Statistics } from "./statistics.tsx";

/** What the opponent's board needs in order to be fired at. */
export interface Targeting {
  /** It is the player's turn, and no shot is on its way. */
  ready: boolean;
  /** The cells have been fired at, and the answer has not come. */
  pending: boolean;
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
  /** SVG to draw over a fleet's board, in cell units. */
  overlay?: (owner: Seat) => VNode | null;
}

export function Fleets({ view, aiming, fireBar, overlay }: FleetsProps): VNode {
  const { you } = view;
  // The board to fire at comes first, which on a phone is the one in sight.
  const seats = you === null ? SEATS : [opponentOf(you), you];
  const owners = seats.filter((owner) => hidesFleet(view.rules, owner));
  return (
    <div class="fleets" data-boards={owners.length} data-aiming={Boolean(aiming)}>
      {owners.map((owner) => (
        <Fleet
          key={owner}
          view={view}
          owner={owner}
          aiming={you === opponentOf(owner) ? aiming : undefined}
          fireBar={fireBar}
          overlay={overlay}
        />
      ))}
    </div>
  );
}

function Fleet({ view, owner, aiming, fireBar, overlay }: FleetsProps & { owner: Seat }): VNode {
  const title = fleetTitle(view, owner);
  return (
    <section class="fleet" aria-label={title}>
      <h2>
        <Words phrase={fleetPhrase(view, owner)} />
      </h2>
      <div onMouseDownCapture={aiming?.notePress}>
        <Board
          label={title}
          picture={seatPicture(view, owner, aiming?.cells)}
          disabled={aiming && !aiming.ready}
          onActivate={aiming?.choose}
        >
          {overlay?.(owner)}
          {aiming?.pending &&
            aiming.cells.map(({ row, col }) => (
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
      <ShipsAfloat view={view} owner={owner} />
      <Statistics view={view} owner={owner} />
    </section>
  );
}
