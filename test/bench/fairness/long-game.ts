/** The log of a duel of 19,500 shots, played in this process, which is quicker than over a socket. */
import { pino } from "pino";
import { UNLIMITED } from "../../../server/limits/rate-limiter.ts";
import { NO_METRICS } from "../../../server/ops/metrics.ts";
import { Safeguards } from "../../../server/safeguards/safeguards.ts";
import { readSettings } from "../../../server/ops/settings.ts";
import { createRoom } from "../../../server/rooms/create.ts";
import { ComputerPacer } from "../../../server/rooms/live/computer-pacer.ts";
import { Rooms } from "../../../server/rooms/live/rooms.ts";
import { runCommand } from "../../../server/rooms/play.ts";
import { memoryStore } from "../../../server/store/memory.ts";
import { accept } from "../../../shared/core/result.ts";
import { valueOf } from "../../support/simulation.ts";

const SHOTS = 19_500;

export async function playLongGame({ isEnded, turnSeconds }) {
  const store = memoryStore();
  const rooms = new Rooms({
    store,
    logger: pino(),
    metrics: NO_METRICS,
    safeguards: new Safeguards(),
    computer: new ComputerPacer(0),
    settings: readSettings({}),
  });
  const players = ["a", "b"].map((letter) => ({
    player: letter.repeat(22),
    connection: null,
    limiter: UNLIMITED,
    isLoadTest: false,
  }));
  const rules = { size: 100, fleet: [2], turnSeconds };
  const { room } = valueOf(await createRoom(rooms, players[0], { rules }));
  let sent = 0;
  const send = async (seat, command) =>
    valueOf(await runCommand(rooms, players[seat], { room, id: `${sent++}` }, command, accept));

  await send(1, { type: "join", name: null });
  const placement = { ships: [{ row: 99, col: 0, direction: "E", length: 2 }] };
  for (const seat of [0, 1]) await send(seat, { type: "place", placement });
  for (let shot = 0; shot < SHOTS; shot++) {
    const cells = [{ row: Math.floor(shot / 200), col: (shot >> 1) % 100 }];
    await send(shot % 2, { type: "fire", cells });
  }
  if (isEnded) await send(0, { type: "resign" });
  await rooms.close();
  return store.logs.read(room, 0);
}
