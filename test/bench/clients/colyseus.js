/** Three clients of Colyseus, through its own SDK. A connection lasts for one game. */
import { Client } from "colyseus.js";

export function connectClients(port, onShot) {
  const client = new Client(`ws://127.0.0.1:${port}`);
  let viewers = [];

  function follow(room, viewer) {
    let seen = 0;
    room.onStateChange(({ shots }) => {
      while (seen < shots.length) onShot(viewer, shots[seen++].result);
    });
    room.onMessage("refused", (command) => {
      throw new Error(`A command was refused: ${command}`);
    });
    room.onLeave(() => {
      if (viewers.includes(room)) throw new Error("The server closed a connection.");
    });
    viewers.push(room);
  }

  return {
    async start(fleets) {
      const old = viewers;
      viewers = [];
      await Promise.all(old.map((room) => room.leave()));
      follow(await client.create("battleship"), 0);
      follow(await client.joinById(viewers[0].roomId), 1);
      follow(await client.joinById(viewers[0].roomId), 2);
      for (const seat of [0, 1]) {
        viewers[seat].send("place", fleets[seat]);
        await new Promise((resolve) => viewers[seat].onMessage("placed", resolve));
      }
    },
    fire: (seat, cell) => viewers[seat].send("fire", cell),
  };
}
