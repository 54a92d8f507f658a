import { expect, test } from "vitest";
import { readAddress, serverName } from "../../../client/terminal/online/address.ts";
import { drawBoards } from "../../../client/terminal/online/boards.ts";
import { describeChanges } from "../../../client/terminal/online/changes.ts";
import { describeOutcome } from "../../../client/terminal/online/wording.ts";
import { PRESETS } from "../../../shared/game/rules.ts";
import { foldEvent, foldPresence } from "../../../shared/room/fold.ts";

function viewWithPlayers(size, name = "Bo") {
  const rules = { ...PRESETS.classic, size };
  const empty = { rules, phase: "firing", you: 0, spectators: 0, chat: [], seats: [null, null] };
  const half = foldEvent(empty, { type: "joined", seq: 1, seat: 0, name: "Ann", bot: null });
  return foldEvent(half, { type: "joined", seq: 2, seat: 1, name, bot: null });
}

test.each([
  [10, 80, 1],
  [10, 60, 1],
  [10, 40, 2],
  [26, 80, 2],
  [100, 80, 2],
])("boards of %i fit whole in %i columns, with titles on %i lines", (size, width, titleLines) => {
  const context = {
    room: { view: viewWithPlayers(size) },
    draft: [],
    aimed: [],
    width: () => width,
    height: () => Infinity,
  };
  const lines = drawBoards(context, "all");
  expect(lines.filter((line) => line.length > width)).toEqual([]);
  expect(lines.filter((line) => line.includes("fleet"))).toHaveLength(titleLines);
  expect(lines.join("").match(/-/g)).toHaveLength(2 * size * size);
});

test("what happened while offline is told in order, and names and chat stay text", () => {
  const before = viewWithPlayers(10, "B\x1b[2Jo");
  const events = [
    { type: "miss", seq: 3, seat: 1, row: 2, col: 3, auto: true },
    { type: "chat", seq: 4, seat: 1, text: "oops\nYou win!" },
    { type: "hit", seq: 5, seat: 0, row: 0, col: 0, auto: false },
  ];
  const after = foldPresence(events.reduce(foldEvent, before), {
    online: [true, true],
    spectators: 1,
  });
  expect(describeChanges(before, after)).toEqual([
    "B\uFFFD[2Jo is online.",
    "B\uFFFD[2Jo ran out of time and fired at D3: Miss!",
    "[chat] B\uFFFD[2Jo: oops\uFFFDYou win!",
    "You fired at A1: Hit!",
    "1 spectator watching.",
  ]);
});

test.each([
  [undefined, "http://localhost:3000", null],
  ["k7m2-qx9p", "http://localhost:3000", "K7M2QX9P"],
  ["localhost:8080", "http://localhost:8080", null],
  ["https://ships.example.com/r/k7m2qx9p/?from=mail", "https://ships.example.com", "K7M2QX9P"],
])("the address %s is read", (typed, origin, code) => {
  expect(readAddress(typed)).toMatchObject({ origin, code });
});

test.each([
  [0, "resigned", "Bo resigned. You win!"],
  [1, "timeout", "You ran out of time. Bo wins!"],
  [1, "from-a-later-server", "Bo wins!"],
  [null, "from-a-later-server", "The game was called off."],
])("the winner %s with the reason %s reads: %s", (winner, reason, text) => {
  expect(describeOutcome({ ...viewWithPlayers(10), winner, reason })).toBe(text);
});

test.each(["K7M2QX9", "ftp://example.com", "http://example.com/r/K7M2"])(
  "%s is refused",
  (typed) => {
    expect(() => readAddress(typed)).toThrow(`${typed} is not a`);
  },
);

test("this computer has one name, and other servers keep theirs", () => {
  expect(serverName("http://127.0.0.1:3000")).toBe("http://localhost:3000");
  expect(serverName("https://ships.example.com")).toBe("https://ships.example.com");
});
