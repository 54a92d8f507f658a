import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeReading } from "../../../shared/fleet-files/notes.ts";
import { fileProblemOf } from "../../../shared/fleet-files/problems.ts";
import { readFleet, readFleetFile } from "../../../shared/fleet-files/read.ts";
import { brief, CLASSIC } from "./forms.ts";

test.each([
  ["2\n2 4 West 3 # astern\n\n7 4 north 5", ["2 2 E 3", "3 4 S 5"]],
  ['sep=;\n"1";;;\n"2";"2";"E";"3";;\n;;;\n', ["2 2 E 3"]],
  ["2 2 E 3 0 0 S 2", ["0 0 S 2", "2 2 E 3"]],
  ["1\n2\n2\nE\n3\n", ["2 2 E 3"]],
  ["Battleship;;\nSchiff;Feld;Richtung\nAircraft Carrier;b3;Vertical;;", ["2 1 S 5"]],
  ["patrol_boat J10 VU\nDestroyer\tC1\thorizontal left", ["0 0 E 3", "8 9 S 2"]],
  ['Notes,Direction,Cell,Ship,Length\n"big, slow",V,B3,Carrier,5', ["2 1 S 5"]],
  ["Destroyer,A1,H\nCruiser,A2,H", ["0 0 E 2", "1 0 E 3"]],
  ["Battleship #1,A1,H\nBattleship #2,A3,H # aft", ["0 0 E 4", "2 0 E 4"]],
  ["Ship,Cell,Direction,Length\nDestroyer,A3,H,2", ["2 0 E 2"]],
  ["x,y,direction,length\n1,2,E,3", ["2 1 E 3"]],
  ["# x y direction length\n1\n1 2 E 3", ["2 1 E 3"]],
  ["Row;Column;Size;Horizontal\n3;B;2;no", ["2 1 S 2"]],
  ["Row,Column,Direction,Length\nC,2,S,2", ["2 1 S 2"]],
  ["x1,y1,x2,y2\n3,0,1,0", ["0 1 E 3"]],
  ["Name,Cells\nSloop,B2,C2\nRaft,E5", ["1 1 E 2", "4 4 E 1"]],
  ["row col direction length\n1\n2 2 E 3", ["2 2 E 3"]],
  ["r c d l\n2 2 E 3", ["2 2 E 3"]],
  ["y x heading cells\n2 3 E 3", ["2 3 E 3"]],
  [
    "4\nCarrier,A1,H\nBattleship,A2,H\nCruiser,A3,H\nSubmarine,A4,H\nDestroyer,A5,H",
    ["0 0 E 5", "1 0 E 4", "2 0 E 3", "3 0 E 3", "4 0 E 2"],
  ],
  ["B2 H 3\nE5 V 2", ["1 1 E 3", "4 4 S 2"]],
  ["1. D2 to B2\n2. E5 - E6", ["1 1 E 3", "4 4 S 2"]],
  ["B2,C2,D2\nE5", ["1 1 E 3", "4 4 E 1"]],
  ["| Ship | From | To |\n|---|---|---|\n| Cruiser | B2 | D2 |", ["1 1 E 3"]],
  ['{"Ships": [{"Size": 3, "Orientation": "horizontal", "Row": 0, "Column": 1}]}', ["0 1 E 3"]],
  ["{cruiser: {x: 1, y: 0, isVertical: false}} # mine", ["0 1 E 3"]],
  ['[{"end": {"x": 1, "y": 2}, "start": {"y": 0, "x": 1}}]', ["0 1 S 3"]],
  ['{"Cruiser": ["B2", "B3", "B4"], "Destroyer": ["D1", "h"]}', ["0 3 E 2", "1 1 S 3"]],
  ["[[0,1,1,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]]", ["0 1 E 2"]],
  ["{ “Carrier”: [“3”, “1”, “h”], }", ["1 3 E 5"]],
  ['[{"Row": "2", "col": 2, "direction": "n", "length": 3, "name": null}]', ["0 2 S 3"]],
  ["[{row: 02, col: 2, direction: E, length: 3}]", ["2 2 E 3"]],
  ["{Carrier: [3, 1, h]} // it's mine", ["1 3 E 5"]],
  ['[{"name": "Destroyer", "row": 2, "col": 2, "direction": "E", "length": 4}]', ["2 2 E 4"]],
  ["Ship,Cell,Direction\nCarrier,B3,H,flagship", ["2 1 E 5"]],
  ["Ship positions\nB2,D2\nE5,E6", ["1 1 E 3", "4 4 S 2"]],
  [",Ship,Cell,Direction\n0,Carrier,B3,H", ["2 1 E 5"]],
  ["Ship,Cell,Direction\nCarrier,B3,H,5", ["2 1 E 5"]],
  ["Ship,Cell,Direction,Row,Column,Cells\nCarrier,B3,H,3,2,5", ["2 1 E 5"]],
  ['{"fleet": [3], "ships": [{"row": 2, "col": 2, "direction": "E", "length": 3}]}', ["2 2 E 3"]],
])("%j is read", (text, ships) => {
  const read = readFleetFile(text);
  expect(read.error ?? brief(read.value.ships)).toEqual(ships);
});

test.each([
  ["Carrier,D5,H\n\nCruiser,G7,VU", /^line 3: the ship overlaps the ship of line 1 at G5$/],
  ["2 0 0 E 2 0 1 S 2", /^line 1: the ship overlaps the ship of line 1 at row 0, column 1$/],
  ['{\n"Carrier": [7, 1, "h"]}', /^line 2: the ship at row 1, column 7 leaves the 10 by 10/],
  ["Carier,B3,H\nCruiser,A1,H", /^line 1: .*"Carier"/],
  ["Carrier,B3\nCruiser,A1,H", /^line 1: a ship needs/],
  ["Carrier,B3,Q\nCruiser,A1,H", /^line 1: the direction/],
  ["Carrier,,\nCruiser,A1,H", /^line 1: a ship needs/],
  ["2 2 sideways 3\n0 0 E 2", /^line 1: the direction/],
  ["Ship;Cell;Direction;Size\nCruiser;A1;H;4", /^line 2: .* 3 cells long, not "4"/],
  ["Carrier,B3\nCruiser,A1", /^line 1: a ship needs/],
  ["1\n2 E 3", /^line 2: a ship needs .* not "2 E 3"/],
  ["x,foo,bar,length\n1,2,E,3", /^line 1: it is unclear which number is which/],
  ["1,1,3,H\n4,4,2,V", /^line 1: .*"row,column,length,direction"/],
  ["Carrier 1 2 H\nCruiser 4 4 V", /^line 1: .*in a header/],
  ["Carier,A3\nCruiser,A7,H", /^line 1: .*"Carier/],
  ["Battleship,,\nCruiser,A7,H", /^line 1: a ship needs/],
  ["Carier,A3,Vert\nCruiser,A7,H", /^line 1: the direction/],
  ["1 one East five\n3 3 E 4", /^line 1: the column must be a whole number/],
  ["B2,C2,E2", /^line 1: these cells do not make one straight ship/],
  ["B2-D3", /^line 1: these cells do not make one straight ship/],
  ["A1-A2,A3-A4", /^line 1: a ship needs/],
  ["A1\nA2\nA3", /^line 1: a ship needs/],
  ["B2 D2 V", /^line 1: .* in its direction/],
  ["B2 D2 4", /^line 1: .* 3 cells long, not "4"/],
  ["Ship 1 A1 H\nShip 2 A3 H", /^line 1: a ship with no length/],
  ["x,y,length,direction\n1,1,3,H,9", /^line 2: "9" is in a column with no heading/],
  ["x,y,length,direction\n10,1,3,V", /^line 2: .* count from 0$/],
  [
    '{"Cruiser": {"cells": [[1, 2], [1, 3], [1, 4]]}}',
    /^line 1: it is unclear which number is which/,
  ],
  ['{"Cruiser": [1 2]}', /^line 1: the JSON is broken at "2/],
  ["Destroyer,A1,H", /^line 1: .* has neither$/],
  ["Cruiser,A3,H\nDestroyer,A1,H\nPatrol Boat,A2,H", /^line 2: .* has both$/],
  ['{"Carrier": [0,0,"h"],\n"carrier": [0,1,"h"]}', /^line 2: "carrier" is given twice/],
  ['[\n{"row": 1, "col": 1, "length": 2}]', /^line 2: .* no direction/],
  ['[{"row": 1,\n', /^line 1: the JSON is broken .* brackets/],
  ["PK\x03\x04", /save it as CSV/],
  ["1,2,3,4,5\n21,22,23\n41,51,61", /^line 2: it is unclear which number is which/],
  ["B2\nE5,E7", /^line 1: a ship needs/],
  ["qB2,C2,D2\nE5,E6,E7", /^line 1: a ship needs/],
  ["Room A1-A3\nSloop B2-D2\nRaft E5-E6", /^line 1: this ship is not written/],
  ["Team1,B2,oops,3\nTeam1,B4,H,3", /^line 1: the direction/],
  ["| Carrier | D8 | h |\n| #ubmarine | E9 | h |", /^line 2: /],
  ["row col direction length\nCruiser,C3,H", /^line 2: the row must be a whole number/],
  ["Sub\nCruiser,A7,H", /^line 1: a ship needs/],
  ["qCarrier,,h\nCruiser,A7,H", /^line 1: a ship needs/],
  ["oops;qh;3\nB2;h;3", /^line 1: a ship needs/],
  ["3\nCarrier,A1,H\nCruiser,A3,H", /^line 1: .* a ship may be lost/],
  ["J2,v,5\nG7,v,4\nE3,h3", /^line 3: this ship is not written like the others/],
  ["B4,B5\n,H8,I8\nA3,A4,A5", /^line 2: this ship is not written like the others/],
  ["4,#7,S,5\n8,1,E,4", /^line 1: .*"#7"/],
  ["Name,Cells\nCarrierF9,G9,H9,I9,J9", /^line 2: .*"CarrierF9"/],
  ["x;y;length;direction\n1\n1;6;4;h", /^line 2: a ship needs/],
  ["Carrier oops F5 G5 H5 I5", /^line 1: .* 5 cells long, not "4"/],
  ["Dear Ann,\nhere it is.", /not a fleet/],
])("%j is refused with its line and cause", (text, message) => {
  expect(readFleetFile(text).error?.message).toMatch(message);
});

test.each([
  "Ship positions",
  "Coordinates",
  "Room A1-A3",
  "Fleet B2 vs C2",
  "02.01.2031",
  "3 tries so far",
  "Ann goes up north",
])("%j is a title above a ship list, named ships and JSON", (title) => {
  for (const ship of ["2 2 E 3", "Cruiser,C3,H", '{"Cruiser": [2, 2, "h"]}']) {
    const read = readFleetFile(`${title}\n${ship}`);
    expect(read.error ?? brief(read.value.ships), ship).toEqual(["2 2 E 3"]);
  }
});

test.each([
  ["Fleet\nCruiser,B7,H", "a list of ships; letters are columns; 1 title line"],
  [
    "# a\n# b\n2 2 E 3",
    "a list of ships; the row comes before the column; rows and columns count from 0; 2 comment lines",
  ],
  [
    "x,y,size,dir,crew\n0,1,3,H,9",
    'a table with a header; rows and columns count from 0; x is the column; "crew" is ignored',
  ],
  [
    '{"Cruiser": [0, 1, "h"]}',
    "JSON; rows and columns count from 0; the column comes before the row",
  ],
  ["A ~~~~~\nB ~XX~~", 'a grid; letters are rows; "~" is water'],
])("the result says how %j was read", (text, notes) => {
  expect(describeReading(readFleetFile(text).value.howRead)).toBe(`Read as ${notes}.`);
});

test.each([
  ["a terminal's colours", Buffer.from("\x1b[31m2 2 E 3\x1b[0m\r\n\x1a")],
  ["UTF-8 with one no-break space", Buffer.from("# This is the fleet of the night\n2\xa02 E 3")],
  ["UTF-16 with a title in Cyrillic", Buffer.from("\uFEFFМой флот\n2 2 E 3", "utf16le").swap16()],
  ["UTF-16 with symbols", Buffer.from("\uFEFF.....\n.....\n..■■■", "utf16le").swap16()],
  ["UTF-16 with no mark", Buffer.from("2 2 E 3", "utf16le")],
  ["colours around symbols", Buffer.from("·····\n·····\n··\x1b[31m■■■\x1b[0m")],
  ["curly quotes in Windows-1252", Buffer.from("{\x93Cruiser\x94: [2, 2, \x93h\x94]}", "latin1")],
  ["middle dots in Windows-1252", Buffer.from("·····\n·····\n··XXX", "latin1")],
])("bytes are read with %s", (_, bytes) => {
  expect(brief(readFleetFile(bytes).value.ships)).toEqual(["2 2 E 3"]);
});

test.each([..."🚢⛵■█▓●éß"])("a few bytes of UTF-8 are read as UTF-8: %s", (mark) => {
  for (const text of [`.${mark}${mark}..`, `│·│${mark}│${mark}│·│·│`]) {
    expect(brief(readFleetFile(Buffer.from(text)).value.ships), text).toEqual(["0 1 E 2"]);
  }
});

test("the room's rules are held against the file, and settle a Destroyer's length", () => {
  expect(readFleetFile("0 0 E 5 1 0 E 4 2 0 E 3", CLASSIC).error.message).toBe(
    "this room needs ships of 5, 4, 3, 3, 2; the file has 5, 4, 3",
  );
  const touching = readFleetFile("0 0 E 2\n1 2 E 2", { touching: false });
  expect(touching.error.details).toEqual({
    cause: "touching",
    line: 2,
    problem: { code: "touching", cell: { form: "row-column", row: "0", col: "1" }, otherLine: 1 },
  });
  for (const length of [2, 3]) {
    expect(readFleetFile("Destroyer,A1,H", { fleet: [length] }).value.ships[0].length).toBe(length);
  }
});

test.each([
  ["1\n2 two E 3", { code: "not-a-number", field: "col", text: "two" }],
  [`${"9".repeat(400)}\n2 2 E 3`, { code: "count-mismatch", text: `${"9".repeat(24)}…`, ships: 1 }],
  ["0 0 E 2 1 0 E 4", { code: "wrong-lengths", needed: [5, 4, 3, 3, 2], found: [4, 2] }],
  ["Carrier,J1,H", { code: "off-board", cell: { form: "name", name: "J1" }, size: 10 }],
])("a refusal's problem reaches a client with its values (%#)", (text, problem) => {
  const rules = problem.code === "wrong-lengths" ? CLASSIC : {};
  const received = JSON.parse(JSON.stringify(readFleetFile(text, rules).error));
  expect(fileProblemOf(received)).toEqual(problem);
});

test("a refusal with no problem, or with one of a newer server, has no typed problem", () => {
  expect(fileProblemOf({})).toBeNull();
  expect(fileProblemOf({ details: { problem: { code: "from-the-future" } } })).toBeNull();
});

test.each([
  ["B2,C2\n".repeat(1501), /^line 1501: .* at most 1500 ships/],
  [`[${"1,".repeat(15_000)}]`, /^line 1: .* at most 15000 keys/],
])("a file with too many entries is refused at the first one over (%#)", (text, message) => {
  expect(readFleetFile(text).error.message).toMatch(message);
});

test("the limit of 64 KiB counts bytes", () => {
  expect(readFleetFile("0 0 E 2".padEnd(65_536)).ok).toBe(true);
  expect(readFleetFile("0 0 E 2 #".padEnd(40_000, "é")).error.code).toBe("too-large");
});

test.each([
  [
    "bad-count",
    ["0", "0\n", "-1\n2 2 E 3", "2", "2\n2 2 E 3", "1\n2 2 E 3\n4 4 E 3", "2\n2 2 E 9"],
  ],
  ["bad-length", [0, 1, 6, -3, 1e15].map((length) => `1\n0 0 E ${length}`)],
  ["bad-length", ["3\n0 0 E 2\n0 0 E 2\n5 5 E 6", "..X..\n.....\n", "XXXXXX....\n"]],
  ["off-board", ["1\n-1 0 S 3", "1\n0 -1 E 3", "1\n1 1 N 3", "1\n0 8 E 3", "1 10 0 E 2"]],
  ["overlap", ["2\n2 2 E 3\n1 3 S 2"]],
  ["no-ships", ["", " \n"]],
  [
    "malformed",
    [
      "2\n2 2 E 3\n4 4",
      "1\n0 0 E",
      "1\n0 0",
      "1\n2 2 E 3\n4",
      "1\na 2 E 3",
      "1\n2 2 E 2.5",
      "2.5\n2 2 E 3",
    ],
  ],
  ["bad-direction", ["1\n2 2 X 3", "1\n0 0 Q 2", "1\n2 2 H 3", "1\n2 2 5 3"]],
  ["no-count", ["2 2 E 3", "one\n2 2 E 3"]],
])("under the solo game's options, the cause is %s", (cause, texts) => {
  for (const text of texts) {
    const read = readFleet(text, { size: 10, requireCount: true, shortestShip: 2 });
    expect(read.error?.details.cause, text).toBe(cause);
  }
});

const EXAMPLES = new URL("../../../examples/fleets/", import.meta.url);

test.each(readdirSync(EXAMPLES))("the example %s is a classic fleet", (name) => {
  const read = readFleetFile(readFileSync(new URL(name, EXAMPLES)), {
    ...CLASSIC,
    touching: false,
  });
  expect(read.error ?? read.value.ships).toHaveLength(5);
});
