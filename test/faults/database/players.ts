/** Programs with tokens, on a plain socket.io client that reconnects by itself, and their games. */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { io } from "socket.io-client";
import { onTestFinished } from "vitest";
import { FLEET, signUp } from "../../support/accounts.ts";

const REPLY_TIMEOUT_MS = 20_000;
const GIVE_UP_MS = 180_000;
const RETRY_MS = 250;

export function connectPlayer(url, auth) {
  const socket = io(url, { transports: ["websocket"], auth, forceNew: true });
  onTestFinished(() => void socket.disconnect());
  const send = (command, fields) => socket.timeout(REPLY_TIMEOUT_MS).emitWithAck(command, fields);
  return {
    socket,
    send,
    connected: () => socket.connected || new Promise((resolve) => socket.once("connect", resolve)),
    /** Sends it again under one id, through lost connections and `unavailable`. */
    async must(command, fields) {
      const [id, startedAt] = [randomUUID(), Date.now()];
      for (; Date.now() < startedAt + GIVE_UP_MS; await sleep(RETRY_MS)) {
        if (!socket.connected) continue;
        const reply = await send(command, { id, ...fields }).catch(() => null);
        if (reply?.ok) return reply;
        if (!reply || ["unavailable", "rate-limited"].includes(reply.error.code)) continue;
        throw new Error(`${command} was refused: ${JSON.stringify(reply.error)}`);
      }
      throw new Error(`${command} was never answered.`);
    },
  };
}

export async function newAccount(url) {
  const person = await signUp(url);
  const { token } = await person.post("/tokens", { label: "faults" });
  const player = connectPlayer(url, { token });
  await player.connected();
  return { ...player, name: person.name, get: person.get, post: person.post };
}

/** A rated game with some shots fired. Its clock is the longest that a live game can have. */
export async function startGame([host, guest], { listed = false, shots = 2, rated = true } = {}) {
  const rules = { preset: "classic", turnSeconds: 3600 };
  const { room, you } = (await host.must("create", { rules, rated, listed })).view;
  await guest.must("join", { room });
  const seats = you === 0 ? [host, guest] : [guest, host];
  for (const player of seats) await player.must("place", { room, ships: FLEET });
  let fired = 0;
  const game = {
    room,
    /** Down the columns, so that some hit and some miss. */
    async fire(count) {
      for (const until = fired + count; fired < until; fired++) {
        const own = Math.floor(fired / 2);
        const cells = [{ row: (own + 4) % 10, col: Math.floor(own / 10) }];
        await seats[fired % 2].must("fire", { room, cells });
      }
    },
    resign: (seat = 0) => seats[seat].must("resign", { room }),
    /** What a player is shown of the ended game, which is what the auditor expects. */
    async outcome() {
      const { view } = await host.must("join", { room });
      await game.leave();
      return view;
    },
    leave: () => Promise.all(seats.map((player) => player.must("leave", { room }))),
  };
  await game.fire(shots);
  return game;
}
