/** A duel on the largest board, whose view grows by about 57 bytes a shot. */
import { connectPeer } from "./peer.ts";

const cellAt = (index) => ({ row: Math.floor(index / 100), col: index % 100 });

/** Both fleets fill the last rows, and the rest is fired at in no order, 250 shots a turn. */
export async function startLargeGame(url, shots, { auth = {}, rules = {} } = {}) {
  const players = [await connectPeer(url, { auth }), await connectPeer(url, { auth })];
  const ships = Array.from({ length: 250 }, (_, index) => {
    return { ...cellAt(9750 + index), direction: "E", length: 1 };
  });
  const fleet = ships.map(({ length }) => length);
  const created = await players[0].must("create", {
    rules: { size: 100, fleet, turnRule: "salvo", ...rules },
  });
  const { room } = created.view;
  await players[1].must("join", { room });
  for (const player of players) await player.must("place", { room, ships });
  const water = players.map(() =>
    Array.from({ length: 9750 }, (_, index) => ({ order: Math.random(), cell: cellAt(index) }))
      .sort((a, b) => a.order - b.order)
      .map(({ cell }) => cell),
  );
  let { turn } = (await players[0].must("preview", { room })).view;
  for (let fired = 0; fired < shots; fired += 250, turn = 1 - turn) {
    await players[turn].must("fire", { room, cells: water[turn].splice(0, 250) });
  }
  return { room, players };
}
