/** The fleet by length. In a room that allows any fleet, ships are added and removed here. */
import type { VNode } from "preact";
import { LIMITS } from "../../../../shared/core/limits.ts";
import { ShipIcon } from "../../board/ship-art.tsx";
import { t, formatNumber } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { addShip, removeOfLength } from "./editor.ts";
import { Tool } from "./tools.tsx";
import { random, type Editing } from "./use-editor.ts";

const LENGTHS = Array.from({ length: LIMITS.maxShipLength }, (_, i) => LIMITS.maxShipLength - i);

export function ShipCounts({ editor: { ships, rules }, edit }: Editing): VNode {
  const isOpen = rules.fleet === "any";
  return (
    <div>
      <h2 class="label">
        {t(isOpen ? "placing.chosenShips" : "placing.fixedShips", {
          count: ships.length,
          touching: rules.touching,
        })}
      </h2>
      <ul class="ship-counts">
        {LENGTHS.map((length) => {
          const count = ships.filter((ship) => ship.length === length).length;
          if (count === 0 && !isOpen) return null;
          return (
            <li key={length}>
              <span class="ship-counts-length muted">
                {rich("placing.length", {
                  length,
                  spoken: (text) => <span class="visually-hidden">{text}</span>,
                })}
              </span>
              <span class="ship-counts-art">
                <ShipIcon length={length} />
              </span>
              {isOpen && (
                <Tool
                  compact
                  icon="minus"
                  name={t("placing.removeShip", { length })}
                  idle={count === 0}
                  onClick={() => edit((now) => removeOfLength(now, length))}
                />
              )}
              <strong>{isOpen ? formatNumber(count) : `× ${formatNumber(count)}`}</strong>
              {isOpen && (
                <Tool
                  compact
                  icon="plus"
                  name={t("placing.addShip", { length })}
                  onClick={() => edit((now) => addShip(now, length, random))}
                />
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
