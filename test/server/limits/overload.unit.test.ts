/** An overloaded node keeps its games going, and lets players in before spectators. */
import { expect, onTestFinished, test, vi } from "vitest";
import { Overload } from "../../../server/limits/overload.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";

const CALM = { latenessMs: 1, utilization: 0.5, connections: 5000 };
const LATE = { ...CALM, latenessMs: 80, utilization: 1 };

function after(...samples) {
  const overload = new Overload();
  for (const sample of samples) overload.take(sample);
  return overload;
}

test("lasting lateness of a full node is an overload, and one long pause is not", () => {
  const refusals = [
    after(...Array(5).fill(LATE)),
    after(CALM, { ...LATE, latenessMs: 3000 }, CALM),
    after(...Array(8).fill({ ...LATE, connections: 999 })),
    after(...Array(8).fill(LATE), ...Array(6).fill(CALM)),
  ].map((overload) => overload.admitNewcomer()?.error.details.cause);
  expect(refusals).toEqual(["overloaded", undefined, undefined, undefined]);
});

test("a node that is never idle stays overloaded while its lateness varies", () => {
  const saturated = (latenessMs) => ({ ...LATE, latenessMs });
  const overload = after(...[16, 49, 87, 30, 23].map(saturated));
  const verdicts = [30, 10, 19, 15, 9, 4, 3, 12, 3, 2, 39].map((ms) => {
    overload.take(saturated(ms));
    return overload.admitNewcomer()?.error.code;
  });
  expect(new Set(verdicts)).toEqual(new Set(["unavailable"]));
  // One that is busy letting people in, and still quick, is not.
  expect(after(...[4, 2, 1, 3, 8, 0, 3, 1].map(saturated)).admitNewcomer()).toBeNull();
});

test("spectators wait while players are coming back to a busy node, and are answered within seconds", async () => {
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  const overload = new Overload();
  function playersArrive() {
    for (let player = 0; player < 50; player++) overload.notePlayer();
    overload.take({ ...CALM, utilization: 1 });
  }
  playersArrive();
  const first = overload.admitSpectator();
  now.mockReturnValue(3500);
  const second = overload.admitSpectator();
  playersArrive();
  expect((await first).error.code).toBe("unavailable");
  overload.take({ ...CALM, utilization: 1 });
  expect([await second, overload.admitSpectator()]).toEqual([null, null]);
});

test("under overload a newcomer is turned away, and players go on, come back and play again", async () => {
  const { url } = await startLocalNode();
  const { room, hunter, hider, fire } = await startHunt(url);
  const { take } = Overload.prototype;
  const sampling = vi.spyOn(Overload.prototype, "take").mockImplementation(function () {
    for (let sample = 0; sample < 8; sample++) take.call(this, LATE);
  });
  onTestFinished(() => sampling.mockRestore());
  await expect.poll(() => sampling.mock.calls.length).toBeGreaterThan(0);

  const newcomer = await connectPeer(url);
  const refusal = { code: "unavailable", details: { cause: "overloaded", retryAfterMs: 2000 } };
  expect((await newcomer.send("create", {})).error).toMatchObject(refusal);
  expect((await newcomer.send("watch", { room })).error).toMatchObject(refusal);
  const back = await connectPeer(url, { secret: hunter.secret });
  const codes = [
    (await fire(9, 9)).ok,
    await back.codeOf("join", { room }),
    await hider.codeOf("create", {}),
  ];
  expect(codes).toEqual([true, "ok", "ok"]);
});
