/** Measures how much 200 games against the expert slow the human games on the same node. */
import { setTimeout as sleep } from "node:timers/promises";
import { connect, newSecret } from "../../../client/sdk/index.ts";
import { isShotEvent } from "../../../shared/protocol/events.ts";
import { median } from "../harness/report.js";
import { LOAD_TOKEN, withDeployment } from "./deployment.ts";

const GAMES = 200;
const ROUNDS = 5;
const HUMAN_LOAD = { rooms: 200, spectators: 1, "think-ms": 400, "ramp-up": 5, duration: 20 };

/** The expert hunts, so it is always its turn, and a game that ends is replaced at once. */
function keepExpertsBusy(url) {
  const clients = Array.from({ length: GAMES }, () =>
    connect(url, { secret: newSecret(), loadToken: LOAD_TOKEN }),
  );
  let shots = 0;
  const games = clients.map(async (client, index) => {
    // Spread out, as real games are, or all 200 would move in the same millisecond.
    await sleep((index / GAMES) * HUMAN_LOAD["ramp-up"] * 1000);
    for (;;) {
      const room = await client.create({ rules: { preset: "hunt" }, opponent: "expert" });
      room.onEvent((event) => (shots += Number(isShotEvent(event))));
      await room.place({ random: true });
      await room.until(({ phase }) => phase === "ended");
      await room.leave();
    }
  });
  const endings = Promise.allSettled(games);

  return {
    async measure() {
      const [before, seconds] = [shots, HUMAN_LOAD.duration - 1];
      await sleep(seconds * 1000);
      return { expertShotsPerSecond: Math.round((shots - before) / seconds) };
    },
    async stop() {
      for (const client of clients) client.close();
      const failed = (await endings).find(({ reason }) => reason.code !== "closed");
      if (failed) throw failed.reason;
    },
  };
}

/** Measures the human games with and without the experts in each round. The first is a warm-up. */
export function computers() {
  return withDeployment(1, async (deployment) => {
    const rounds = [];
    while (rounds.length <= ROUNDS) {
      const alone = await deployment.load(HUMAN_LOAD);
      const experts = keepExpertsBusy(deployment.nodes[0].url);
      const beside = await deployment.load(HUMAN_LOAD, experts.measure).finally(experts.stop);
      rounds.push({
        aloneP99: alone.latencyMs.p99,
        besideP99: beside.latencyMs.p99,
        ratio: Number((beside.latencyMs.p99 / alone.latencyMs.p99).toFixed(2)),
        expertShotsPerSecond: beside.expertShotsPerSecond,
        failures: alone.errors + alone.lostEvents + beside.errors + beside.lostEvents,
      });
    }
    const [warmUp, ...measured] = rounds;
    return { medianRatio: median(measured.map(({ ratio }) => ratio)), rounds: measured, warmUp };
  });
}
