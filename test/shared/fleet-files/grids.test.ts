import { expect, test } from "vitest";
import { readFleetFile } from "../../../shared/fleet-files/read.ts";
import { brief, viewShips } from "./forms.ts";

/** A slash ends a line. */
const read = (text, options = {}) => readFleetFile(text.replaceAll("/", "\n"), options);

test.each([
  ["short and empty rows", "..XXX.//X/X", ["0 2 E 3", "2 0 S 2"]],
  ["blanks for water", "/  XXX/X/X", ["1 2 E 3", "2 0 S 2"]],
  ["a trimmed sheet", ";;;/;x;X;x/y/y", ["1 1 E 3", "2 0 S 2"]],
  [
    "# as the mark, with comments",
    "# mine/###../...../#.... # two/#..../.....",
    ["0 0 E 3", "2 0 S 2"],
  ],
  ["blank lines in a whole square", "/XX...//.....//.....//.....//...XX/", ["0 0 E 2", "4 3 E 2"]],
  ["an underlined title", "Fleet/-----/XX.../...../...../...../.....", ["0 0 E 2"]],
  ["quoted cells and trailing ones", '".","X","X",,/".",".",".",,', ["0 1 E 2"]],
  ["packed rows in one column of a sheet", '"..XX.";;/".....";;', ["0 2 E 2"]],
  ["lettered rows", "  1 2 3 4 5/A . . . . ./B . X X . .", ["1 1 E 2"]],
  ["row labels alone", "1 ...../2 .XX../3 .....", ["1 1 E 2"]],
  ["column labels alone", "ABCDE/...../.XX..", ["1 1 E 2"]],
  ["a web table that lost its corner", "A\tB\tC\tD\tE/1\t\t\t\t\t/2\t\tX\tX\t\t", ["1 1 E 2"]],
  ["a sheet that starts at B2", ";;;/;;A;B;C;D;E/;1;;;;;/;2;;X;X;;", ["1 1 E 2"]],
  [
    "a Markdown table",
    "|   | A | B | C | D | E |/|---|---|---|---|---|---|/| 1 |   | X | X |   |   |",
    ["0 1 E 2"],
  ],
  [
    "ships numbered down the left",
    "1,1,0,0,0/2,2,0,0,0/3,3,0,0,0/0,0,0,0,0/0,0,0,0,0",
    ["0 0 E 2", "1 0 E 2", "2 0 E 2"],
  ],
  ["S among zeros", "0 0 S S 0/0 0 0 0 0/0 0 0 0 0/0 0 0 0 0/0 0 0 0 0", ["0 2 E 2"]],
  ["different letters side by side", "PQR../PQR..", ["0 0 S 2", "0 1 S 2", "0 2 S 2"]],
  ["W as the commonest mark", "W,W,W,W,W//W,W,W,W//X,X", ["0 0 E 5", "2 0 E 4", "4 0 E 2"]],
  ["W as a mark", "WW.../.....", ["0 0 E 2"]],
  ["A to D as plain marks", "AA.../BBB..", ["0 0 E 2", "1 0 E 3"]],
  ["A to D as lengths", "DDDD-/CCC--/CCC--", ["0 0 E 2", "0 2 E 2", "1 0 E 3", "2 0 E 3"]],
  ["column labels over empty rows", "A,B,C,D,E/,,,,/,,,,/,X,X,,", ["2 1 E 2"]],
  ["column labels over blank lines", "A B C D E///  X X", ["2 1 E 2"]],
  ["O for water", "OOOOO/OXXXO/OOOOO/OOOOO/OOOOO", ["1 1 E 3"]],
  [
    "-1 for water",
    "-1 -1 -1 -1 -1/-1 0 0 -1 -1/-1 -1 -1 -1 -1/1 1 -1 -1 -1",
    ["1 1 E 2", "3 0 E 2"],
  ],
  [
    "# among zeros, with row labels",
    "0,#,#,0,0,0/1,0,0,0,0,0/2,0,0,0,#,0/3,0,0,0,#,0/4,0,0,0,0,0",
    ["0 0 E 2", "2 3 S 2"],
  ],
  ["a ship numbered 0", "00.../...../111..", ["0 0 E 2", "2 0 E 3"]],
  ["a row of # above other marks", "#####//**", ["0 0 E 5", "2 0 E 2"]],
  ["blank lines after the last ship", " **/    *// /", ["0 1 E 2", "1 4 E 1"]],
  [
    "ships that look like labels",
    "A,B,C,D,E/A,B,C,D,E/,,,,",
    ["0 0 S 2", "0 1 S 2", "0 2 S 2", "0 3 S 2", "0 4 S 2"],
  ],
  ["bars, labels and an empty first column", "A|B|C|D|E/|X|X||/||||", ["0 1 E 2"]],
  ["a stray second sign for water", "XX..-/...../_....", ["0 0 E 2"]],
  ["two signs for water", "XX~~~/~~~~~/~~~~~/...../.....", ["0 0 E 2"]],
  ["a zero among dots", "XX.../..0..", ["0 0 E 2"]],
  ["a ship list's header", "row col direction length/.,X,X,.,./.,.,.,.,.", ["0 1 E 2"]],
  ["a title in two cells", "Player,1,,,/.,X,X,.,./.,.,.,.,.", ["0 1 E 2"]],
  ["a title with a cell's name", "Fleet A1/_**__/_____", ["0 1 E 2"]],
  ["a comment between bare #", "#/# mine/#/.XX../.....", ["0 1 E 2"]],
  ["a bare # at the end", "XX.../...../#", ["0 0 E 2"]],
  ["a comment on an empty row", "\t\t\t\t # none/\tX\tX\t\t/\t\t\t\t", ["1 1 E 2"]],
  ["a space on the last line", "A B C D E/X/X//    Y/    Y/ ", ["0 0 S 2", "3 2 S 2"]],
  ["another sheet's padding", ".\tX\tX\t.,,/.\t.\t.\t.,,", ["0 1 E 2"]],
  ["a frame around blank water", "|  XX |/|X    |/|X    |", ["0 2 E 2", "1 0 S 2"]],
  ["banners around a comment", "#####/# mine/#####/.XX../.....", ["0 1 E 2"]],
  ["a ship of # under a comment", "# mine/#####//  XX", ["0 0 E 5", "2 2 E 2"]],
  ["# beside other marks", "ABCDEF/#XZ YY/#XZ", ["0 0 S 2", "0 1 S 2", "0 2 S 2", "0 4 E 2"]],
  ["a short banner", "#####/.,X,X,.,./.,.,.,.,.", ["0 1 E 2"]],
  ["touching ships that split in one way", "XXX../.X.../.X...", ["0 0 E 3", "1 1 S 2"]],
])("a grid is read with %s", (_, text, ships) => {
  const { error, value } = read(text);
  expect(error ?? brief(value.ships)).toEqual(ships);
});

test.each([
  ["...../XXX../X..../X....", /^line 2: the cells marked X at row 2, column 1 .* in two ways/],
  ["DD---/DD---", /^line 1: .* in two ways/],
  ["DDDD./.....", /^line 1: .* in two ways/],
  ["  A B C D E/1 . X X . ./2 . X . . .", /^line 2: the cells marked X at B1 do not make straight/],
  ["   0  1  2  3  4/0  A  A  A  -  -", /^line 2: .* ships of 5 cells/],
  ["X X X/    X", /^line 1: it is unclear which columns/],
  ["A B C D E/1 X X", /^line 2: it is unclear which columns/],
  ["  A B C D E/1 . . . . ./3 X X . . ./4 . . . . .", /^line 3: .* with no gap/],
  ["  A B C D E/1 . . . . X X", /^line 2: the row has 6 cells/],
  ["XX.../...../A B C D E", /^line 3: the column labels must come/],
  ["Fleet;;/;;/;X;X/;;/;;", /^line 2: it is unclear whether this line is a row/],
  [".,.,./.,XX,.", /^line 2: a cell must be/],
  ["...../..?..", /^line 2: a cell must be/],
  ["..XX./...../End", /^line 3: "End" is not a row/],
  ["...../.....", /no ships/],
  ["P,,//P,,//,,Q//,,Q//R,,//R,,", /^line 2: it is unclear whether this line is a row/],
  ["XX.../.---./.....", /^line 2: "-" may be water or a ship/],
  [".,#,#,oops,./.,.,.,.,#", /^line 1: .* is not a row/],
  ["#,#,.,.,./#,oops,.,.,.", /^line 2: a cell must be/],
  ["XX.../..oops..", /^line 2: "..oops.." is not a row/],
  ["XX.../...../...../...../...../ok", /^line 6: the row has 2 cells/],
  ["A/,X,X,,/,,,,/,,,,/,,,,/,,,,", /^line 1: the row has 1 cell,/],
  ["O,1,2,3,4,5/,X,X,,,/,,,,,/,,,,,/,,,,,/,,,,,/,,,,,", /^line 1: it is unclear which columns/],
  ["| Carrier | 9 | F | no |/| Cruiser | 7 | D | no |", /^line 1: /],
  ["XX...//...../..YYY/.....", /^line 2: it is unclear whether this line is a row/],
  ["XX...//.....//..YYY", /^line 2: it is unclear whether this line is a row/],
  ["X,X,,0,0/0,0,0,0,0", /^line 1: .* write every cell/],
  ["A;0;0;0;0;0/B/C;0;0;X;X;0/D;0;0;0;0;0/E;0;0;0;0;0", /^line 2: the row has 0 cells/],
  [",oops,1,2,3,4,5/A,,,X,X,,/B/C/D/E/F", /^line 1: it is unclear which columns/],
  ["abcd./XX.../.....", /^line 1: "abcd." is not a row/],
  ["Fleet//XX.../...../...../.....", /^line 2: it is unclear whether this line is a row/],
  ["X,X,oops,,/,,,,/X,X,X,,", /^line 1: .* is not a row/],
  ["|X|X||/||||/||||/||||/||||", /^line 1: it is unclear which columns/],
  ["A B C D E//X X//    Y//    Y", /^line 2: it is unclear whether this line is a row/],
  ["XX....//......//..YYY.", /^line 2: it is unclear whether this line is a row/],
  ["...../.pqr./.....", /^line 2: ".pqr." is not a row/],
  ["pqr../.....", /^line 1: "pqr.." is not a row/],
  ["   A B C D E/1        X X/2    .", /^line 3: it is unclear which columns/],
  ["OOXOYOO/OOXOOOO/OOOOOOO/OOOOOOO/OOOOOOO/OOOOOOO", /^line 1: .* is not a row/],
])("the grid %j is refused", (text, message) => {
  expect(read(text).error?.message).toMatch(message);
});

test("the room's fleet tells touching ships apart, when only one split gives it", () => {
  const corner = "XXXXX/X..../X....";
  expect(brief(read(corner, { fleet: [5, 2] }).value.ships)).toEqual(["0 0 E 5", "1 0 S 2"]);
  expect(brief(read(corner, { fleet: [4, 3] }).value.ships)).toEqual(["0 0 S 3", "0 1 E 4"]);
  expect(read("XXXXXXX...", { fleet: [4, 3] }).error.details.cause).toBe("ambiguous");
});

test("a second sign for water is water where the other marks make the room's fleet", () => {
  expect(brief(read("XX.../.---./.....", { fleet: [2] }).value.ships)).toEqual(["0 0 E 2"]);
  expect(read("XX.../.---./.....", { fleet: [3, 2] }).error.details.cause).toBe("wrong-lengths");
});

test("a grid has its own size, unless one is asked for", () => {
  const grid = viewShips([{ row: 11, col: 0, direction: "E", length: 2 }], 12);
  expect(read(grid).value.size).toBe(12);
  expect(read("XX////    X/    X/     XX").value.size).toBe(10);
  expect(read(grid, { size: 15 }).value.size).toBe(15);
  expect(read(grid, { size: 10 }).error.details).toEqual({
    cause: "off-board",
    line: 13,
    problem: { code: "off-board", cell: { form: "row-column", row: "11", col: "0" }, size: 10 },
  });
});

test("all that the solo game prints for `view ships` can be loaded, prompts included", () => {
  const ships = [{ row: 1, col: 0, direction: "E", length: 2 }];
  expect(read(`${viewShips([], 6)}> ${viewShips(ships, 6)}> `).value).toMatchObject({
    ships,
    size: 6,
  });
});
