/** The ships of a fleet, with those that have been sunk struck off. */
import type { VNode } from "preact";
import { opponentOf } from "../../../../shared/game/seat.ts";
import type { Seat, View } from "../../../sdk/index.ts";
import { ShipIcon } from "../../board/ship-art.tsx";
import { t, formatNumber } from "../../i18n/format.ts";

/** A larger fleet is shown as a count for each length. */
const MAX_SHIPS_DRAWN = 10;

export function ShipsAfloat({ view, owner }: { view: View; owner: Seat }): VNode {
  const { fleet } = view.rules;
  const lengths = view.seats[owner]?.lengths ?? (fleet === "any" ? [] : fleet);
  const sunk = view.seats[opponentOf(owner)]?.sunk ?? [];
  return (
    <div class="ships-afloat">
      {[...new Set(lengths)].map((length) => {
        const all = lengths.filter((other) => other === length).length;
        const left = all - sunk.filter((ship) => ship.length === length).length;
        const label = t("fleet.afloat", { length, left, all });
        return (
          <span key={length} role="img" aria-label={label} title={label}>
            {lengths.length > MAX_SHIPS_DRAWN ? (
              <>
                <ShipIcon length={length} sunk={left === 0} />
                {`×${formatNumber(left)}`}
              </>
            ) : (
              Array.from({ length: all }, (_, nth) => (
                <ShipIcon key={nth} length={length} sunk={nth >= left} />
              ))
            )}
          </span>
        );
      })}
    </div>
  );
}
