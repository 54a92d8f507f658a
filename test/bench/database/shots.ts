/** A node's CPU time for a shot of a rated game, against a guest's with no database, in turns. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { cleanEnv, COMMAND } from "../../support/node-process.ts";
import { freePort, supervise } from "../../support/processes.ts";
import { times } from "../fairness/clients.ts";
import { cpuMsOf } from "../harness/cores.js";
import { median } from "../harness/report.js";
import { connectAs, percentile, rounded } from "./clients.ts";

const [WARM_UP_ROUNDS, ROUNDS] = [6, 12];
const [GAMES, SHOTS_PER_GAME] = [5, 160];
/** The difference that still counts as none. */
const MAX_RATIO = 1.1;
/** The last row is never fired at, so no game ends while it is measured. */
const FLEET = [5, 4, 3, 3, 2].map((length, n) => ({
  row: 2 * n + 1,
  col: 0,
  direction: "E",
  length,
}));

async function start({ name, command = COMMAND, database }, redis) {
  const port = await freePort();
  const args = [
    "--host",
    "127.0.0.1",
    "--port",
    port,
    "--redis",
    redis.url,
    "--rate-limits",
    "off",
  ];
  args.push("--key-prefix", `shots${port}`, ...(database ? ["--database", database] : []));
  const child = supervise(
    spawn(process.execPath, [command, "serve", ...args], { env: cleanEnv() }),
  );
  await child.waitFor(/Local: /);
  const players = await times(2, (n) =>
    connectAs(`http://127.0.0.1:${port}`, database && `Player ${n}`),
  );
  return { name, child, players, isRated: database !== undefined, microseconds: [] };
}

async function playRound({ child, players: [host, guest], isRated }) {
  const games = await times(GAMES, async () => {
    const rules = { preset: "classic", turnSeconds: 3600 };
    const { view } = await host("create", { rules, ...(isRated && { rated: true }) });
    if (isRated && !view.rated) throw new Error("The game is not rated.");
    await guest("join", { room: view.room });
    for (const player of [host, guest]) await player("place", { room: view.room, ships: FLEET });
    return { room: view.room, seats: view.you === 0 ? [host, guest] : [guest, host] };
  });
  const usedMs = cpuMsOf(child.pid);
  await times(GAMES, async (n) => {
    const { room, seats } = games[n];
    for (let shot = 0; shot < SHOTS_PER_GAME; shot++) {
      const cell = { row: Math.floor(shot / 20), col: (shot >> 1) % 10 };
      await seats[shot % 2]("fire", { room, cells: [cell] });
    }
  });
  const microseconds = ((cpuMsOf(child.pid) - usedMs) * 1000) / (GAMES * SHOTS_PER_GAME);
  // Left and not ended, so that no archiving falls into a later round.
  for (const { room } of games) for (const player of [host, guest]) await player("leave", { room });
  return microseconds;
}

export async function measureShots({ redis, engines, newDatabase, baseline }) {
  const plans = [{ name: "guests, no database" }];
  if (baseline)
    plans.push({ name: "guests, baseline", command: join(baseline, "dist/bin/battleship.js") });
  for (const engine of engines)
    plans.push({ name: `rated, ${engine}`, database: await newDatabase(engine) });
  const nodes = await Promise.all(plans.map((plan) => start(plan, redis)));
  try {
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (const node of round % 2 === 0 ? nodes : nodes.toReversed()) {
        const microseconds = await playRound(node);
        if (round >= 0) node.microseconds.push(microseconds);
      }
    }
  } finally {
    await Promise.all(nodes.map(({ child }) => child.kill()));
  }

  return nodes.map(({ name, microseconds, isRated }) => {
    const row = { name, cpuMicroseconds: Math.round(median(microseconds)) };
    for (const other of isRated ? nodes.filter((node) => !node.isRated) : []) {
      const ratios = microseconds.map((own, round) => own / other.microseconds[round]);
      const [low, high] = [25, 75].map((percent) => rounded(percentile(ratios, percent)));
      row[`to ${other.name}`] = `${rounded(median(ratios))} (quartiles ${low}, ${high})`;
      row.isMet = (row.isMet ?? true) && median(ratios) <= MAX_RATIO;
    }
    return row;
  });
}
