/** SDK clients who host a tournament, and enter it and play whenever they can. */
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { connect, hostTournament, newSecret, watchTournament } from "../../../client/sdk/index.ts";
import { seededRandom, shuffled } from "../../../shared/game/random.ts";

const SIZE = 5;
const CELLS = Array.from({ length: SIZE ** 2 }, (_, index) => {
  return { row: Math.floor(index / SIZE), col: index % SIZE };
});
/** What a move is refused with if the clock has made it, or the game has ended, meanwhile. */
const OVERTAKEN = ["wrong-phase", "not-your-turn", "already-fired"];

function newClient(url) {
  const client = connect(url, { secret: newSecret(), transports: ["websocket"] });
  onTestFinished(() => client.close());
  return client;
}

/** It is ready to `start`. `played` resolves when every entrant has seen its end. */
export async function enterTournament(url, { entrants, thinkMs = 0, seed = 1, ...options }) {
  const rules = { size: SIZE, fleet: [3, 2], ...options.rules };
  const hosted = await hostTournament(newClient(url), { title: "Cup", ...options, rules });
  if (options.format === "race") await hosted.place({ random: true });
  /** The rooms that any entrant was sent to. */
  const rooms = new Set<string>();
  async function enter(_, number) {
    const client = newClient(url);
    const tournament = await watchTournament(client, hosted.code);
    await tournament.join({ name: `Entrant ${number}` });
    return async () => {
      const random = seededRandom(seed + number);
      for (let code; (code = await tournament.nextGame());) {
        rooms.add(code);
        await play(await client.join(code), random, thinkMs);
      }
    };
  }
  const players = await Promise.all(Array.from({ length: entrants }, enter));
  return { hosted, rooms, played: Promise.all(players.map((run) => run())) };
}

async function play(room, random, thinkMs) {
  const unlessOvertaken = (error) => {
    if (!OVERTAKEN.includes(error.code)) throw error;
  };
  if (room.view.phase === "placing") await room.place({ random: true }).catch(unlessOvertaken);
  const order = shuffled(CELLS, random);
  while ((await room.untilTurnOrEnd()).phase !== "ended") {
    await sleep(thinkMs);
    const { shots } = room.view.seats[room.view.you];
    const isNew = (cell) => !shots.some(({ row, col }) => row === cell.row && col === cell.col);
    await room.fire(order.find(isNew)).catch(unlessOvertaken);
  }
  await room.leave();
}

/** By the public routes. A room that has no record, since it has not ended, fails the test. */
export async function readTournament(url, code, rooms) {
  async function get(path) {
    const reply = await fetch(`${url}/api/${path}`);
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    return reply.json();
  }
  const view = await get(`tournaments/${code}`);
  const records = [];
  for (const room of rooms) records.push(await get(`rooms/${room}/record`));
  return { view, records };
}
