/** The live statistics of the shots at one fleet. */
import type { VNode } from "preact";
import { opponentOf } from "../../../../shared/game/seat.ts";
import type { Seat, View } from "../../../sdk/index.ts";
import { hitRatio } from "../game-wording.ts";

const NO_SHOTS = { fired: 0, hits: 0, misses: 0, sunk: 0 };

export function Statistics({ view, owner }: { view: View; owner: Seat }): VNode {
  const stats = view.seats[opponentOf(owner)]?.stats ?? NO_SHOTS;
  const ships = view.seats[owner]?.lengths?.length;
  const figures = {
    Fired: stats.fired,
    Hits: stats.hits,
    Misses: stats.misses,
    "Hit ratio": hitRatio(stats),
    "Ships sunk": ships ? `${stats.sunk} of ${ships}` : stats.sunk,
  };
  return (
    <dl class="statistics">
      {Object.entries(figures).map(([term, figure]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
