/** Three clients of boardgame.io, which send what its own lobby client and transport send. */
import { connect } from "./raw-socket.js";

export async function connectClients(port, onShot) {
  let matchID, credentials, stateID, onStep;
  const viewers = await Promise.all(
    [0, 1, 2].map((viewer) =>
      connect(port, {
        namespace: "/battleship",
        onEvent(type, match, state) {
          if (match !== matchID || (type !== "sync" && type !== "update")) return;
          if (type === "update") stateID = Math.max(stateID, state._stateID);
          if (state.G?.last) onShot(viewer, state.G.last.result);
          else onStep();
        },
      }),
    ),
  );

  async function post(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}/games/battleship/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`The lobby refused ${path}: ${await response.text()}`);
    return response.json();
  }

  function move(seat, type, argument) {
    const playerID = String(seat);
    const payload = { type, args: [argument], playerID, credentials: credentials[seat] };
    viewers[seat].emit("update", { type: "MAKE_MOVE", payload }, stateID, matchID, playerID);
  }

  const allAnswered = (left = viewers.length) =>
    new Promise((resolve) => (onStep = () => --left === 0 && resolve()));

  return {
    async start(fleets) {
      ({ matchID } = await post("create", { numPlayers: 2 }));
      [credentials, stateID] = [[], 0];
      for (const playerID of ["0", "1"]) {
        const seat = await post(`${matchID}/join`, { playerID, playerName: playerID });
        credentials.push(seat.playerCredentials);
      }
      ["0", "1", null].forEach((playerID, viewer) => {
        viewers[viewer].emit("sync", matchID, playerID, credentials[viewer], 2);
      });
      await allAnswered();
      for (const seat of [0, 1]) {
        move(seat, "place", fleets[seat]);
        await allAnswered();
      }
    },
    fire: (seat, cell) => move(seat, "fire", cell),
  };
}
