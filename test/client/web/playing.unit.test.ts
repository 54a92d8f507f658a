/** The queues of shots and of chat, the last-moment shot, muting, and what a game says. */
import { afterEach, expect, test, vi } from "vitest";
import { MAX_OUTGOING_LINES, Outbox } from "../../../client/web/features/chat/outbox.ts";
import { absenceOf, describeAbsence } from "../../../client/web/features/playing/absence.ts";
import { describeUnfired } from "../../../client/web/features/playing/fire-wording.ts";
import { atLastMoment } from "../../../client/web/features/playing/last-moment.ts";
import { MAX_QUEUED_SHOTS, ShotQueue } from "../../../client/web/features/playing/shot-queue.ts";
import { announceState, headlineOf } from "../../../client/web/features/playing/wording.ts";
import { isMuted, setMuted } from "../../../client/web/state/muted-rooms.ts";
import { cellName, readCellName } from "../../../shared/game/cell.ts";

afterEach(() => vi.useRealTimers());

/** Ann's turn against Bo. */
function viewOf({ rules = {}, ann = {}, ...fields } = {}) {
  const seat = { bot: null, online: true, shots: [], sunk: [], stats: { fired: 7 } };
  return {
    seq: 1,
    you: 0,
    turn: 0,
    phase: "firing",
    deadline: null,
    rules: {
      size: 6,
      mode: "duel",
      turnRule: "single",
      touching: true,
      turnSeconds: null,
      ...rules,
    },
    seats: [
      { ...seat, name: "Ann", ...ann },
      { ...seat, name: "Bo" },
    ],
    ...fields,
  };
}

/** A room whose commands wait until the test answers them. */
function slowRoom(view = viewOf()) {
  const calls = [];
  const command = (sent) => new Promise((resolve, reject) => calls.push({ sent, resolve, reject }));
  const settled = () => new Promise((resolve) => setImmediate(resolve));
  return {
    view,
    fire: command,
    chat: command,
    sent: () => calls.flatMap(({ sent }) => sent),
    accept: () => (calls.at(-1).resolve(), settled()),
    refuse: (error) => (calls.at(-1).reject(error), settled()),
    land(result, turn = 0) {
      const [ann, bo] = this.view.seats;
      const shots = [...ann.shots, { ...calls.at(-1).sent[0], result }];
      this.view = { ...this.view, turn, seats: [{ ...ann, shots }, bo] };
      return this.accept();
    },
  };
}

function queueOf(rules, ...cells) {
  const room = slowRoom(viewOf({ rules }));
  const queue = new ShotQueue(room);
  for (const cell of cells) queue.add([readCellName(cell)]);
  return { room, queue };
}

const names = (cells) => cells.map((cell) => cellName(cell, 6));

test("a hunt's shots leave one by one, in order", async () => {
  const { room, queue } = queueOf({ mode: "hunt" }, "A1", "B1", "C1");
  expect(names(room.sent())).toEqual(["A1"]);
  await room.land("miss");
  expect(names(queue.pendingIn(room.view))).toEqual(["B1", "C1"]);
  await room.land("miss");
  expect(names(room.sent())).toEqual(["A1", "B1", "C1"]);
});

test("the queue has a limit, which is one turn where turns alternate", () => {
  const many = Array(MAX_QUEUED_SHOTS + 1).fill("A1");
  expect(queueOf({ mode: "hunt" }, ...many).queue.turns.value).toHaveLength(MAX_QUEUED_SHOTS);
  expect(queueOf({}, ...many).queue.turns.value).toHaveLength(1);
});

test.each([1, 0])("a miss ends a streak's queue, with the turn then at seat %i", async (turn) => {
  const { room, queue } = queueOf({ turnRule: "streak" }, "A1", "B1", "C1", "D1");
  await room.land("hit");
  await room.land("miss", turn);
  expect(names(room.sent())).toEqual(["A1", "B1"]);
  expect(describeUnfired(room.view, queue.unfired.value)).toBe(
    "Not fired at C1 and D1: your turn was over.",
  );
});

test("a queued shot is not spent on a cell that turned out to be water", async () => {
  const { room, queue } = queueOf({ mode: "hunt", touching: false }, "A1", "B2", "B1");
  await room.land("hit");
  expect(names(room.sent())).toEqual(["A1", "B1"]);
  expect(describeUnfired(room.view, queue.unfired.value)).toBe(
    "Not fired at B2: no ship can be there.",
  );
});

test("a refused shot is called late only if the clock fired after it left", async () => {
  const { room, queue } = queueOf({}, "A1");
  await room.refuse(new Error());
  const afterClockAt = (seq) =>
    describeUnfired(viewOf({ ann: { shots: [{ auto: true, seq }] } }), queue.unfired.value);
  expect(afterClockAt(2)).toBe("Too late for A1: the clock had fired for you.");
  expect(afterClockAt(1)).toMatch(/^Not fired at A1\. /);
  expect(queue.isOpen).toBe(true);
});

test("the last moment allows for the round trip as it was last measured", () => {
  vi.useFakeTimers({ now: 0 });
  const room = { now: () => Date.now(), roundTripMs: 20 };
  const calledAt = [];
  atLastMoment(room, 10_000, () => calledAt.push(Date.now()));
  vi.advanceTimersByTime(5000);
  room.roundTripMs = 800;
  vi.runAllTimers();
  expect(calledAt).toEqual([8700]);
});

test("chat waits while offline, skips a deleted line, and keeps a refused one", async () => {
  const room = slowRoom();
  const outbox = new Outbox(room);
  for (const text of ["gl", "oops", "your move"]) outbox.send(text);
  const [gl, oops] = outbox.lines.value;
  expect(room.sent()).toEqual([]);

  outbox.setOnline(true);
  expect([outbox.remove(gl.id), outbox.remove(oops.id)]).toEqual([false, true]);
  await room.refuse("refused");
  await room.accept();
  expect(room.sent()).toEqual(["gl", "your move"]);
  expect(outbox.lines.value).toMatchObject([{ text: "gl", state: "unsent", error: "refused" }]);
});

test("a full outbox takes no more", () => {
  const outbox = new Outbox(slowRoom());
  const taken = Array.from({ length: MAX_OUTGOING_LINES + 1 }, () => outbox.send("hi"));
  expect(taken.indexOf(false)).toBe(MAX_OUTGOING_LINES);
});

test("muting covers a room and its rematch, and no other room", () => {
  const [first, rematch] = [
    { room: "A", previous: null },
    { room: "B", previous: "A" },
  ];
  setMuted(first, true);
  expect([first, rematch, { room: "C", previous: null }].map(isMuted)).toEqual([true, true, false]);
  setMuted(rematch, false);
  expect(isMuted(rematch)).toBe(false);
});

test.each([
  [{ rules: { turnSeconds: 30 } }, 25, "In 0:25 you can claim the win."],
  [{}, 0, "You can end the game with no winner, or keep waiting."],
  [{ you: null }, 0, "Ann can end the game with no winner."],
  [
    { phase: "placing", turn: null, waitForBoth: true },
    5,
    "The clock starts when both players are online. In 0:05 you can call the game off.",
  ],
])("an absence says what a claim will do: %j", (fields, seconds, text) => {
  const view = viewOf({ turn: 1, ann: { claimAt: 1 }, ...fields });
  const absence = absenceOf(view, ["online", "offline"]);
  expect(describeAbsence(view, absence, seconds)).toBe(`Bo is offline. ${text}`);
  expect(absenceOf(view, ["online", "connecting"])).toBeNull();
});

test("the turn that would lose on time says so", () => {
  expect(headlineOf(viewOf({ ann: { missedTurns: 1 } }))).toBe("Your turn");
  const last = viewOf({ ann: { missedTurns: 2 } });
  expect(headlineOf(last)).toBe("Your turn: fire or lose");
  expect(announceState(last)).toBe("Your turn. Miss one more turn and you lose.");
});

test.each([
  [{ winner: 0, reason: "abandoned" }, "Game over: you win. Bo left the game."],
  [{ winner: 1, reason: "timeout" }, "Game over: Bo wins. You ran out of time."],
  [{ winner: 1, reason: "of a later server" }, "Game over: Bo wins."],
  [{ reason: "abandoned" }, "Game over, with no winner: a player left."],
  [{ reason: "aborted", abortCause: "timeout" }, "The game is off: the time for placing ran out."],
  [{ reason: "aborted" }, "The game is off."],
  [
    { winner: 1, reason: "sunk", rules: { mode: "hunt" } },
    "The hunt is over: Bo sank the fleet in 7 shots.",
  ],
  [{ winner: 0, reason: "resigned", rules: { mode: "hunt" } }, "The hunt is over. Bo resigned."],
])("an ending is announced as it was: %j", (ending, text) => {
  expect(announceState(viewOf({ phase: "ended", winner: null, ...ending }))).toBe(text);
});
