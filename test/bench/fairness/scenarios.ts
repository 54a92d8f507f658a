/**
 * What one address does beside a bystander. A scenario sets its scene, passes the part that counts
 * to `measure`, and gives its figures and whether they meet the target.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { connectFrom, statusOf, times } from "./clients.ts";
import { playLongGame } from "./long-game.ts";

const ADDRESS = "192.0.2.1";
const countOf = (values, wanted) => values.filter((value) => value === wanted).length;
const logOf = (room) => `bench:{${room}}:log`;
/** A well-formed code, which no room has unless a scenario puts one there. */
const codeOf = (n) =>
  `ZZZ${n
    .toString(8)
    .padStart(5, "0")
    .replace(/\d/g, (d) => "23456789"[d])}`;

/** Everyone opens a game against the computer at once, places at random and fires. */
const classOf = (count, rules) =>
  async function ({ url, measure }) {
    const pupils = await times(count, () => connectFrom(url, ADDRESS));
    async function play({ send }) {
      const created = await send("create", { rules, opponent: "expert" });
      if (!created.ok) return false;
      const { room } = created.view;
      if (!(await send("place", { room, random: true })).ok) return false;
      return (await send("fire", { room, cells: [{ row: 0, col: 0 }] })).ok;
    }
    const figures = await measure(async () => ({
      playing: countOf(await Promise.all(pupils.map(play)), true),
    }));
    return { ...figures, target: `all ${count} play`, isMet: figures.playing === count };
  };

/** Each browser's home page asks about 10 rooms that are gone. Then it looks a real one up and joins it. */
async function expiredRooms({ url, measure }) {
  const hosts = await times(120, () => connectFrom(url, ADDRESS));
  async function comeBack(n) {
    const { room } = (await hosts[n].must("create", {})).view;
    await times(10, (old) => statusOf(`${url}/api/rooms/${codeOf(n * 10 + old)}`, ADDRESS));
    return room;
  }
  async function join(room) {
    if ((await statusOf(`${url}/api/rooms/${room}`, ADDRESS)) !== 200) return false;
    return (await (await connectFrom(url, ADDRESS)).send("join", { room })).ok;
  }
  const figures = await measure(async () => {
    const rooms = await times(120, comeBack);
    return { joined: countOf(await Promise.all(rooms.map(join)), true) };
  });
  return { ...figures, target: "all 120 join", isMet: figures.joined === 120 };
}

/** The target is for the time after it has left. */
async function abandonedHunts({ url, measure }) {
  const rules = { preset: "hunt", turnSeconds: 30 };
  const whileOpening = await measure(async () => {
    await times(12, async () => {
      const { must, socket } = await connectFrom(url, ADDRESS);
      await times(50, async () => {
        const { room } = (await must("create", { rules, opponent: "expert" })).view;
        await must("place", { room, random: true });
      });
      socket.disconnect();
    });
  });
  const figures = await measure(() => sleep(20_000));
  const isMet = figures.computerMaxMs < 1000;
  return { ...figures, whileOpening, target: "the bystander's computer fires within 1 s", isMet };
}

/** Puts one long game into Redis under many codes, and gives the bytes of each. */
async function storeLongGames({ redis }, count, options) {
  const first = logOf(codeOf(0));
  await redis.send("RPUSH", first, ...(await playLongGame(options)));
  for (let n = 1; n < count; n++) await redis.send("COPY", first, logOf(codeOf(n)));
  return redis.send("MEMORY", "USAGE", first, "SAMPLES", 0);
}

/** It fetches all the games at once: each one's view, and then its record. */
async function longGames(scene) {
  await storeLongGames(scene, 40, { isEnded: true, turnSeconds: null });
  async function fetchGame(n) {
    const route = `${scene.url}/api/rooms/${codeOf(n)}`;
    return [await statusOf(route, ADDRESS), await statusOf(`${route}/record`, ADDRESS)];
  }
  const figures = await scene.measure(async () => ({
    served: countOf((await times(40, fetchGame)).flat(), 200),
  }));
  const isMet = figures.shotMaxMs < 100 && figures.served === 80;
  return { ...figures, target: "all are served, and no shot takes 100 ms", isMet };
}

/** It looks at 40 long games whose clocks run, and then opens the largest rooms until it is refused. */
async function keptRooms(scene) {
  const { url, measure, roomsHeld } = scene;
  const gameBytes = await storeLongGames(scene, 40, { isEnded: false, turnSeconds: 3600 });
  const figures = await measure(async () => {
    const seen = await times(40, (n) => statusOf(`${url}/api/rooms/${codeOf(n)}`, ADDRESS));
    let [opened, refusal] = [0, null];
    const { send } = await connectFrom(url, ADDRESS);
    while (!refusal && opened < 1000) {
      const reply = await send("create", { rules: { size: 100, turnSeconds: 3600 } });
      refusal = reply.error?.details?.cause ?? reply.error?.code;
      if (reply.ok) await send("leave", { room: reply.view.room });
      opened += Number(reply.ok);
      // Within a connection's rate of commands.
      await sleep(40);
    }
    await sleep(6000);
    return { viewed: countOf(seen, 200), opened, refusal, roomsHeld: await roomsHeld() };
  });
  const redisMb = Math.round((figures.opened * gameBytes) / 2 ** 20);
  // The bystander has two rooms, and a third once the expert has won.
  const isMet = figures.viewed === 40 && figures.roomsHeld <= 4 && redisMb <= 128;
  const target = "the node keeps only the bystander's rooms, and Redis at most 128 MiB";
  return { ...figures, gameBytes, redisMbIfPlayedOut: redisMb, target, isMet };
}

export const SCENARIOS = {
  alone: async ({ measure }) => ({ ...(await measure(() => sleep(10_000))), isMet: true }),
  "dense-class": classOf(30, { fleet: [5, 4, 4, 3, 3, 3, 2, 2, 2, 2], touching: false }),
  "sea-battle-class": classOf(300, { preset: "sea-battle" }),
  "expired-rooms": expiredRooms,
  "abandoned-hunts": abandonedHunts,
  "long-games": longGames,
  "kept-rooms": keptRooms,
};
