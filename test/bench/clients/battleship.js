/** Three clients of our protocol, which the snapshot server and the relay also speak. */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { queueConnect } from "../../../dist/client/load/clients/connect-queue.js";
import { Backoff } from "../../../dist/client/sdk/backoff.js";
import { sinceOf } from "../../../dist/shared/protocol/catch-up.js";
import { connect } from "./raw-socket.js";

const RESULTS = new Set(["miss", "hit", "sunk"]);
/** The SDK's. */
const [RECONNECT_MS, RETRY_MS] = [
  [250, 3000],
  [100, 2000],
];

function accepted(reply) {
  if (!reply.ok) throw new Error(`A command was refused: ${JSON.stringify(reply.error)}`);
  return reply;
}

export async function connectClients(port, onShot) {
  const idPrefix = randomUUID().slice(-12);
  let [room, commands, seq] = [null, 0, 0];
  /** Called with a viewer who is back in the room. While it is null, no connection may be lost. */
  let onBack = null;
  let knownShots = null;
  const secrets = [0, 1, 2].map(() => randomUUID());
  const backoffs = [];

  const open = (viewer) =>
    connect(port, {
      auth: { secret: secrets[viewer] },
      onEvent(type, event) {
        if (event.room !== room) return;
        if (event.seq > seq) seq = event.seq;
        if (RESULTS.has(type)) onShot(viewer, type);
      },
      onClose: () => onBack && reconnectLater(viewer),
    });
  const viewers = await Promise.all([0, 1, 2].map(open));
  const send = (viewer, command, fields, onReply) =>
    viewers[viewer].request(
      command,
      { ...fields, id: idPrefix + (commands++).toString(36) },
      onReply,
    );

  async function must(...args) {
    for (const backoff = new Backoff(...RETRY_MS); ; await sleep(backoff.nextDelayMs())) {
      const reply = await new Promise((resolve) => send(...args, resolve));
      if (reply.error?.details?.cause !== "overloaded") return accepted(reply);
    }
  }

  function reconnectLater(viewer) {
    const comeBack = async () => {
      viewers[viewer] = await open(viewer);
      const { seq: known, bySeat } = knownShots(viewer);
      await must(viewer, viewer < 2 ? "join" : "watch", { room, since: sinceOf(known, bySeat) });
      onBack(viewer);
    };
    backoffs[viewer] ??= new Backoff(...RECONNECT_MS);
    return setTimeout(queueConnect, backoffs[viewer].nextDelayMs(), comeBack);
  }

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
    expectRestart: (handlers) => void ({ onBack, knownShots } = handlers),
  };
}
