import { expect, test } from "vitest";
import { cellName, readCellName } from "../../../shared/game/cell.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { listLengths } from "../../../shared/game/list-lengths.ts";
import { shipName } from "../../../shared/game/ship.ts";
import { valueOf } from "../../support/simulation.ts";
import { cell, ship } from "../scenes.ts";

const ANY = { size: 10, fleet: "any" as const, touching: true };
const APART = { touching: false };
const boat = ship("B2", "E", 2);

test("ships come back pointing E or S from their top-left cell", () => {
  const given = [ship("A3", "N", 3), ship("J10", "W", 2), ship("E5", "S", 1), ship("C1", "S", 2)];

  expect(valueOf(checkFleet(given, ANY))).toEqual([
    ship("A1", "S", 3),
    ship("I10", "E", 2),
    ship("E5", "E", 1),
    ship("C1", "S", 2),
  ]);
});

test.each([
  [{ cause: "no-ships" }, [], {}],
  [{ cause: "too-many-ships" }, Array(501).fill(boat), {}],
  [{ cause: "bad-length", ship: 1 }, [boat, ship("A5", "E", 6)], {}],
  [{ cause: "bad-length", ship: 0 }, [ship("A5", "E", 0)], {}],
  [{ cause: "off-board", ship: 0 }, [ship("A1", "N", 2)], {}],
  [{ cause: "off-board", ship: 0 }, [ship("J1", "E", 2)], {}],
  [{ cause: "off-board", ship: 0 }, [ship("A10", "S", 2)], {}],
  [{ cause: "off-board", ship: 0 }, [ship("A2", "W", 2)], {}],
  [{ cause: "overlap", ship: 1, other: 0, cell: cell("C2") }, [boat, ship("C1", "S", 3)], {}],
  [{ cause: "touching", ship: 1, other: 0, cell: cell("C2") }, [boat, ship("D3", "E", 1)], APART],
  [{ cause: "wrong-lengths", lengths: [2, 2], givenLengths: [2] }, [boat], { fleet: [2, 2] }],
])("a fleet with the fault %j is refused", (details, ships, rules) => {
  const { error } = checkFleet(ships, { ...ANY, ...rules });

  expect([error.code, error.details]).toEqual(["bad-fleet", { ...details, size: 10 }]);
});

test("ships at opposite edges do not touch", () => {
  const ships = [ship("I1", "E", 2), ship("A2", "E", 2)];

  expect(checkFleet(ships, { ...ANY, ...APART }).ok).toBe(true);
});

test("a ship has a name only where there are names for all of its length", () => {
  const names = (fleet) =>
    fleet.map((length, index) => shipName(fleet, length, index - fleet.indexOf(length)));

  expect(names([5, 4, 3, 3, 2]).join()).toBe("carrier,battleship,destroyer,submarine,patrol-boat");
  expect(names([4, 2, 2, 1])).toEqual(["battleship", null, null, null]);
});

test("cells have letters up to 26 columns, and numbers beyond", () => {
  expect(cellName({ row: 2, col: 25 }, 26)).toBe("Z3");
  expect(cellName({ row: 2, col: 25 }, 27)).toBe("row 2, column 25");
  expect(["d10", "10", "DD1", ""].map(readCellName)).toEqual([
    { row: 9, col: 3 },
    null,
    null,
    null,
  ]);
});

test("a large fleet's lengths are listed in groups", () => {
  expect(listLengths([2, 5, 2])).toBe("5, 2, 2");
  expect(listLengths([3, ...Array(100).fill(5), 4, 4])).toBe("5 (×100), 4 (×2), 3");
});
