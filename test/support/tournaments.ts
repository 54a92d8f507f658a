/** Hosts and entrants, as bare socket.io clients. */
import { connectPeer, patrolBoatAt } from "./peer.ts";

/** One ship of two cells, so that a game takes three shots. */
export const TINY = { size: 5, fleet: [2] };

/** The entrants sit on the nodes in turn. */
export async function hostTournament(urls, options, names = []) {
  const nodes = [urls].flat();
  const host = await connectPeer(nodes[0]);
  const { code } = (await host.must("tournament:create", { title: "Cup", rules: TINY, ...options }))
    .tournament;
  const send = (peer, command, fields = {}) =>
    peer.send(`tournament:${command}`, { tournament: code, ...fields });
  const entrants = [];
  for (const [index, name] of names.entries()) {
    entrants.push(await connectPeer(nodes[(index + 1) % nodes.length]));
    await entrants[index].must("tournament:join", { tournament: code, name });
  }
  /** The first view that the host is sent, or has been, which passes the test. */
  const until = (test) => host.next("tournament", test);
  return {
    code,
    host,
    entrants,
    send,
    until,
    ended: () => until(({ phase }) => phase === "ended"),
  };
}

/** Plays every duel that it is paired for. It fires at the ship after `misses` shots. */
export function playAlong(peer, misses = 0) {
  const cells = [
    ...Array.from({ length: misses }, (_, index) => ({
      row: 1 + Math.floor(index / 5),
      col: index % 5,
    })),
    { row: 0, col: 0 },
    { row: 0, col: 1 },
  ];
  async function play({ room }) {
    const { you } = (await peer.must("join", { room })).view;
    await peer.send("place", { room, ships: [patrolBoatAt(0, 0)] });
    let fired = 0;
    for (const cell of cells) {
      const turns = () =>
        peer.events().filter((event) => event.room === room && event.turn === you);
      await peer.next(undefined, () => turns().length > fired);
      fired++;
      await peer.send("fire", { room, cells: [cell] });
    }
  }
  peer.socket.on("paired", (paired) => void play(paired));
}
