import { expect, test } from "vitest";
import { decide } from "../../../shared/room/decide.ts";
import { claimOf, mayUnseat } from "../../../shared/summary/remedies.ts";
import { foldedView, valueOf, VIEWERS } from "../../support/simulation.ts";
import { RESIGN, shoot, startGame } from "../scenes.ts";

test("an unseating and a withdrawal fold to the fresh view", () => {
  const game = startGame({ mode: "hunt", turnSeconds: 10 });
  const steps = [
    () => game.send(1, { type: "chat", text: "Mine" }),
    () => game.send(0, { type: "unseat" }),
    () =>
      game.append(valueOf(decide(game.room, "next", { type: "join", name: "Cy" }, game.random))),
    () => game.send(0, RESIGN),
    () => game.send(0, { type: "rematch", next: null }),
    () => game.send(0, { type: "withdraw-rematch" }),
  ];
  for (const step of steps) {
    const before = game.room.seq;
    step();
    expect(game.room.seq).toBeGreaterThan(before);
    for (const viewer of VIEWERS) expect(foldedView(game, viewer)).toEqual(game.viewFor(viewer));
  }
});

test("a view offers unseating to the host alone, until the guest or their clock fires", () => {
  for (const fire of [(game) => shoot(game, "E5"), (game) => game.runOutClock()]) {
    const game = startGame({ mode: "hunt", turnSeconds: 10 });
    expect(VIEWERS.map((viewer) => mayUnseat(game.viewFor(viewer)))).toEqual([true, false, false]);
    fire(game);
    expect([mayUnseat(game.viewFor(0)), game.send(0, { type: "unseat" }).ok]).toEqual([
      false,
      false,
    ]);
  }
});

test.each([
  [null, "no-winner"],
  [10, "win"],
])(
  "with a clock of %s a view's claim has the effect %s, while the opponent owes the move",
  (turnSeconds, effect) => {
    const view = startGame({ turnSeconds }).viewFor(1);
    view.seats[1].claimAt = 5;
    expect([claimOf(view), claimOf({ ...view, turn: 1 })]).toEqual([{ at: 5, effect }, null]);
  },
);
