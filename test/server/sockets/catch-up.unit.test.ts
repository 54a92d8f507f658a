/** A returning client gets only the shots that it missed. */
import { expect, test } from "vitest";
import { catchUp, sinceOf } from "../../../shared/protocol/catch-up.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { startHunt } from "../../support/peer.ts";

const sinceView = ({ seq, seats }) =>
  sinceOf(
    seq,
    seats.map(({ shots }) => shots),
  );

test("the shots since a view make it whole, and a client with other shots gets them all", async () => {
  const { room, spectator, fire } = await startHunt((await startLocalNode()).url);
  const watch = (since) => spectator.must("watch", { room, since });
  await fire(5, 5);
  await fire(0, 0);
  const { view: earlier } = await watch();
  await fire(7, 7);
  const { view: whole } = await watch();

  const reply = await watch(sinceView(earlier));
  expect([reply.since, reply.view.seats[1].shots.length]).toEqual([earlier.seq, 1]);
  expect(catchUp(earlier, reply).seats).toEqual(whole.seats);

  const forked = structuredClone(earlier);
  forked.seats[1].shots[0].col = 6;
  for (const since of [sinceView(forked), { ...sinceView(whole), seq: 99 }]) {
    const answer = await watch(since);
    expect([answer.since, answer.view.seats]).toEqual([undefined, whole.seats]);
  }
});
