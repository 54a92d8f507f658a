import { expect, test } from "vitest";
import { PRESETS } from "../../../shared/game/rules.ts";
import { foldEvent } from "../../../shared/room/fold.ts";
import { dueOf, isAwaited, mustPlace } from "../../../shared/summary/due.ts";
import { outcomeOf } from "../../../shared/summary/outcome.ts";
import {
  fleetOwners,
  isMarked,
  peekers,
  playerIn,
  rematchAsker,
  shooters,
  subjectIn,
} from "../../../shared/summary/players.ts";
import { latestShots, shotsOf, statisticsOf } from "../../../shared/summary/shots.ts";

const joined = (seat, name = null, bot = null) => ({ type: "joined", seat, name, bot });
const placed = (seat) => ({ type: "placed", seat, lengths: [2, 1, 1] });
const turn = (seat, shotsDue = 1) => ({ type: "turn", turn: seat, shotsDue });
const shot = (type, seat, col, ship?) => ({ type, seat, row: 0, col, ship, turn: null });
const ended = (winner, reason) => ({ type: "ended", winner, reason, fleets: [null, null] });
const SEATED = [joined(0, "Ann"), joined(1)];
const PLACED = [...SEATED, placed(0), placed(1)];

function viewAfter(events, you = 0, preset = "classic") {
  const empty = { rules: PRESETS[preset], phase: "placing", you, turn: null, next: null };
  return events.reduce((view, event, index) => foldEvent(view, { ...event, seq: index + 1 }), {
    ...empty,
    seats: [null, null],
  });
}

test("a typed name is marked as a guest's beside an account or on request, but not to its owner", () => {
  const [guest, other] = [
    { name: "Ann ✓", account: null },
    { name: "Bo", account: null },
  ];
  const ann = { name: "Ann", account: "person" };
  expect(playerIn({ seats: [guest, ann] }, 0).guest).toBe(true);
  expect(playerIn({ seats: [guest, ann] }, 1, true)).toEqual({ kind: "named", ...ann });
  expect(playerIn({ seats: [guest, ann], you: 0 }, 0, true).guest).toBeUndefined();
  expect(playerIn({ seats: [guest, other] }, 0).guest).toBeUndefined();
  expect(playerIn({ seats: [guest, other] }, 0, true).guest).toBe(true);
});

test("a seat is meant as the viewer, a name, a number or the computer", () => {
  const view = viewAfter(SEATED);
  expect(subjectIn(view, 0)).toEqual({ kind: "you" });
  expect(playerIn(view, 0)).toEqual({ kind: "named", name: "Ann" });
  expect(subjectIn(view, 1)).toEqual({ kind: "unnamed", number: 2 });
  const computer = viewAfter([joined(1, null, "expert")], null);
  expect(subjectIn(computer, 1)).toEqual({ kind: "computer", level: "expert" });
  expect(subjectIn(computer, 0)).toEqual({ kind: "unnamed", number: 1 });
});

test.each([
  ["classic", 1, [1, 0], [1, 0]],
  ["classic", null, [0, 1], [0, 1]],
  ["hunt", 1, [0], [1]],
])("in %s, viewer %s sees the fleets %j and the shooters %j", (preset, you, owners, firing) => {
  const view = viewAfter(SEATED, you, preset);
  expect([fleetOwners(view), shooters(view)]).toEqual([owners, firing]);
});

test("cheat mode marks a game, and an offer of a rematch stands until it is accepted", () => {
  const view = viewAfter([...SEATED, { type: "peeked", seat: 1 }]);
  expect([peekers(view), isMarked(view), isMarked(viewAfter(SEATED))]).toEqual([[1], true, false]);
  const offered = foldEvent(view, { type: "rematch", seat: 0, next: null });
  const accepted = foldEvent(offered, { type: "rematch", seat: 1, next: "ABCD2345" });
  expect([view, offered, accepted].map(rematchAsker)).toEqual([null, 0, null]);
});

test.each([
  [{ kind: "opponent" }, [joined(0)], "classic"],
  [{ kind: "fleets", seats: [0, 1] }, SEATED, "classic"],
  [{ kind: "fleets", seats: [1] }, [...SEATED, placed(0)], "classic"],
  [{ kind: "fleets", seats: [0] }, SEATED, "hunt"],
  [{ kind: "first-turn" }, PLACED, "classic"],
  [{ kind: "turn", seat: 0, isYours: true, salvo: null }, [...PLACED, turn(0)], "classic"],
  [{ kind: "turn", seat: 1, isYours: false, salvo: 3 }, [...PLACED, turn(1, 3)], "salvo"],
  [{ kind: "shots-landing" }, [...PLACED, turn(0, 3), shot("miss", 0, 0)], "salvo"],
  [{ kind: "nothing" }, [joined(0), ended(null, "aborted")], "classic"],
])("%j is due", (due, events, preset) => {
  expect(dueOf(viewAfter(events, 0, preset))).toEqual(due);
});

test("a player is awaited for a fleet or a shot, and a spectator never", () => {
  const placing = viewAfter([...SEATED, placed(1)]);
  expect([mustPlace(placing), mustPlace(placing, 1)]).toEqual([true, false]);
  expect([isAwaited(placing), isAwaited(placing, 1)]).toEqual([true, false]);
  const firing = viewAfter([...PLACED, turn(1)]);
  expect([isAwaited(firing), isAwaited(firing, 1)]).toEqual([false, true]);
  const watching = viewAfter(SEATED, null);
  expect([mustPlace(watching), isAwaited(watching)]).toEqual([false, false]);
});

test("an outcome is read from each side", () => {
  const view = viewAfter([...PLACED, shot("sunk", 1, 0, {}), ended(1, "sunk")], null, "hunt");
  const facts = { reason: "sunk", winner: 1, loser: 0, shots: 1, isFullHunt: true };
  expect(outcomeOf(view)).toEqual({ result: "decided", ...facts });
  expect([outcomeOf(view, 0).result, outcomeOf(view, 1).result]).toEqual(["lost", "won"]);
});

test.each([
  [0, "sunk", { result: "won", reason: "sunk", isFullHunt: false }],
  [1, "resigned", { result: "lost", reason: "resigned" }],
  [1, "timeout", { result: "lost", reason: "timeout" }],
  [null, "aborted", { result: "called-off", reason: "aborted" }],
  [0, "from-a-later-server", { result: "won", reason: "other", loser: 1 }],
  [null, "from-a-later-server", { result: "called-off", reason: "other" }],
])("the winner %s with the reason %s is %j", (winner, reason, outcome) => {
  expect(outcomeOf(viewAfter([...PLACED, ended(winner, reason)]))).toMatchObject(outcome);
});

test("each sinking shot has its ship, and the latest shots are one shot or one salvo", () => {
  const [first, second] = [{ length: 1 }, { length: 2 }];
  const earlier = [...PLACED, shot("sunk", 0, 0, first), shot("miss", 1, 1)];
  const events = [...earlier, shot("hit", 0, 2), shot("sunk", 0, 3, second)];
  const view = viewAfter(events);
  expect(shotsOf(view, 0).map(({ ship }) => ship)).toEqual([first, null, second]);
  expect(shotsOf(view, 0, 1).map(({ ship }) => ship)).toEqual([null, second]);
  expect(latestShots(view)).toMatchObject([{ seat: 0, col: 3, ship: second }]);
  expect(latestShots(viewAfter(events, 0, "salvo"))).toMatchObject([{ col: 2 }, { col: 3 }]);
  expect(latestShots(viewAfter(earlier, 0, "salvo"))).toMatchObject([{ seat: 1, col: 1 }]);
  expect(latestShots(viewAfter(PLACED))).toEqual([]);
});

test("statistics have no ratio before a shot, and no count of ships before they are placed", () => {
  const none = { fired: 0, hits: 0, misses: 0, sunk: 0, hitPercent: null, ships: null };
  expect(statisticsOf(viewAfter([joined(0)]), 1)).toEqual(none);
  const view = viewAfter([...PLACED, shot("sunk", 0, 0, {}), shot("miss", 0, 1)]);
  const some = { fired: 2, hits: 1, misses: 1, sunk: 1, hitPercent: 50, ships: 3 };
  expect(statisticsOf(view, 0)).toEqual(some);
});
