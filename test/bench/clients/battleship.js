/** Three clients of our protocol, which the snapshot server and the relay also speak. */
import { randomUUID } from "node:crypto";
import { connect } from "./raw-socket.js";

const RESULTS = new Set(["miss", "hit", "sunk"]);

function accepted(reply) {
  if (!reply.ok) throw new Error(`A command was refused: ${JSON.stringify(reply.error)}`);
  return reply;
}

export async function connectClients(port, onShot) {
  const idPrefix = randomUUID().slice(-12);
  let [room, commands, seq] = [null, 0, 0];
  const viewers = await Promise.all(
    [0, 1, 2].map((viewer) =>
      connect(port, {
        auth: { secret: randomUUID() },
        onEvent(type, event) {
          if (event.room !== room) return;
          if (event.seq > seq) seq = event.seq;
          if (RESULTS.has(type)) onShot(viewer, type);
        },
      }),
    ),
  );
  const send = (viewer, command, fields, onReply) =>
    viewers[viewer].request(
      command,
      { ...fields, id: idPrefix + (commands++).toString(36) },
      onReply,
    );
  const must = (...args) => new Promise((resolve) => send(...args, resolve)).then(accepted);

  return {
    async start(fleets) {
      if (room) await Promise.all([0, 1, 2].map((viewer) => must(viewer, "leave", { room })));
      room = (await must(0, "create", { rules: { preset: "classic" } })).view.room;
      seq = 0;
      await must(1, "join", { room });
      await must(2, "watch", { room });
      for (const seat of [0, 1]) await must(seat, "place", { room, ships: fleets[seat] });
    },
    fire: (seat, cell) => send(seat, "fire", { room, cells: [cell], after: seq }, accepted),
  };
}
