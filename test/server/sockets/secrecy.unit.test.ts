import { expect, test } from "vitest";
import { playerOf } from "../../../server/rooms/log/digests.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { connectPeer, patrolBoatAt, startHunt } from "../../support/peer.ts";

const ship = (row, col, direction, length) => ({ row, col, direction, length });

/** Every frame that the opponent and the spectators get in a duel that is left unfinished. */
async function framesOfDuel(url, hiddenShips) {
  const [owner, opponent, early, late] = await Promise.all(
    [0, 1, 2, 3].map(() => connectPeer(url)),
  );
  const frames = [opponent, early, late].map(({ socket }) => {
    const own = [];
    socket.io.engine.on("message", (frame) => frame.includes('"presence"') || own.push(frame));
    return own;
  });
  const { room } = (await owner.must("create", { rules: { fleet: [3, 3, 2] } })).view;
  await early.must("watch", { room });
  await opponent.must("join", { room });
  await owner.must("place", { room, ships: hiddenShips });
  const open = [ship(0, 0, "E", 3), ship(2, 0, "E", 3), patrolBoatAt(4, 0)];
  await opponent.must("place", { room, ships: open });
  for (const [col, row] of [0, 0, 0, 9, 5].entries()) {
    await owner.must("fire", { room, cells: [{ row: 9, col }] });
    await opponent.send("fire", { room, cells: [{ row: 99, col }] });
    await opponent.must("fire", { room, cells: [{ row, col }] });
  }
  await late.must("watch", { room });
  await early.must("watch", { room });
  await opponent.must("join", { room });
  const page = await (await fetch(`${url}/api/rooms/${room}`)).text();
  return [...frames.flat(), page].map((frame) =>
    frame
      .replaceAll(room, "ROOM")
      .replace(/"(at|now)":\d+/g, "TIME")
      .replace(/"commitment":"\w{64}"/g, "COMMITMENT"),
  );
}

test("different fleets with the same shot results send others the same frames", async () => {
  const { url } = await startLocalNode();
  const sunk = ship(0, 0, "E", 3);
  const one = await framesOfDuel(url, [sunk, ship(5, 4, "E", 3), patrolBoatAt(7, 7)]);
  const other = await framesOfDuel(url, [patrolBoatAt(5, 3), ship(2, 9, "S", 3), sunk]);

  expect(one.filter((frame) => frame.startsWith('2["sunk"'))).toHaveLength(2);
  expect(other).toEqual(one);
});

test("no value that is public lets anyone act for a player", async () => {
  const { url } = await startLocalNode();
  const { room, hider, hunter, spectator, fire } = await startHunt(url, { name: "Ann" });
  await fire(5, 5, { id: "the-id-of-a-command" });
  await spectator.must("watch", { room });
  const published = JSON.stringify([spectator.received, hunter.received]);
  const owned = [hider, hunter].flatMap(({ secret }) => [secret, playerOf(secret)]);
  for (const value of owned) expect(published).not.toContain(value);

  const ids = [hider.socket.id, hunter.socket.id, playerOf(hider.secret), playerOf(hunter.secret)];
  for (const secret of new Set([...published.match(/[\w-]{8,}/g), ...ids])) {
    const impostor = await connectPeer(url, { secret });
    expect(await impostor.codeOf("resign", { room })).toMatch(/^(not-seated|no-secret)$/);
  }
});

test("a player who watches sees no ship, not even when it is placed", async () => {
  const peer = await connectPeer((await startLocalNode()).url);
  const { room } = (await peer.must("create", {})).view;
  await peer.must("watch", { room });
  await peer.must("place", { room, random: true });

  expect(await peer.next("placed")).not.toHaveProperty("ships");
  expect((await peer.must("watch", { room })).view).toMatchObject({
    you: null,
    seats: [{ ships: null, salt: null }, null],
  });
});

test("the store holds no secret", async () => {
  const { url, store } = await startLocalNode();
  const { room, hider } = await startHunt(url);
  const log = (await store.logs.read(room, 0)).join();
  expect(log).toContain(playerOf(hider.secret));
  expect(log).not.toContain(hider.secret);
});
