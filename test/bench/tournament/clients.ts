/** Followers and entrants on bare WebSockets. They measure views without parsing them, to stay cheap. */
import { randomUUID } from "node:crypto";
import { WebSocket } from "ws";

const VIEW = Buffer.from('42["tournament"');
const ENDED = Buffer.from('"phase":"ended"');
export const RULES = { size: 5, fleet: [2] };
const SHIPS = [{ row: 0, col: 0, direction: "E", length: 2 }];
export const FLEET = { ships: SHIPS };

/** The node trusts one proxy, so the header tells it which address the client stands for. */
export async function connectFrom(url, address) {
  const socket = new WebSocket(
    `${url.replace("http", "ws")}/socket.io/?EIO=4&transport=websocket`,
    {
      headers: { "x-forwarded-for": address },
      skipUTF8Validation: true,
    },
  );
  const replies = new Map();
  let [nextId, onConnected, onEnded] = [0, null, null];
  const connected = new Promise((resolve) => (onConnected = resolve));
  const client = {
    /** The size of each view that it was sent. */
    viewBytes: [],
    ended: new Promise((resolve) => (onEnded = resolve)),
    onEvent: null,
    /** It never retries, so any refusal fails the run. */
    async must(command, fields) {
      socket.send(`42${nextId}${JSON.stringify([command, fields])}`);
      const reply = await new Promise<{ ok; error; view; tournament }>((resolve) =>
        replies.set(nextId++, resolve),
      );
      if (!reply.ok) throw new Error(`${command} was refused: ${JSON.stringify(reply.error)}`);
      return reply;
    },
    close: () => socket.off("close", onLost).terminate(),
  };
  function onLost() {
    throw new Error("The node closed a connection.");
  }
  socket.on("close", onLost).on("message", (data: Buffer) => {
    if (data.subarray(0, VIEW.length).equals(VIEW)) {
      client.viewBytes.push(data.length);
      if (data.subarray(0, 1000).includes(ENDED)) onEnded();
      return;
    }
    const [, type, id, json] = /^(4\d|\d)(\d*)(.*)$/s.exec(data.toString());
    if (type === "0") socket.send(`40${JSON.stringify({ secret: randomUUID() })}`);
    else if (type === "2") socket.send("3");
    else if (type === "40") onConnected();
    else if (type === "42") client.onEvent?.(...JSON.parse(json));
    else if (type === "43") replies.get(Number(id))(JSON.parse(json)[0]);
    else throw new Error(`The node sent ${data.toString()}`);
  });
  await connected;
  return client;
}

/** Plays each game that it is paired for. It misses `misses` times, and aims for `thinkMs`. */
export function playAlong(client, { misses, thinkMs }) {
  const cells = [
    ...Array.from({ length: misses }, (_, col) => ({ row: 1, col })),
    ...[0, 1].map((col) => ({ row: 0, col })),
  ];
  const games = new Map();
  function fire(room) {
    const shot = { room, cells: [cells[games.get(room).fired++]] };
    // The end of a race may come first.
    const unlessOver = (error) => error.message.includes("wrong-phase") || Promise.reject(error);
    setTimeout(() => void client.must("fire", shot).catch(unlessOver), thinkMs);
  }
  async function enter(room) {
    const { you, turn, phase } = (await client.must("join", { room })).view;
    games.set(room, { you, fired: 0 });
    if (phase === "placing") await client.must("place", { room, ...FLEET });
    else if (turn === you) fire(room);
  }
  client.onEvent = (name, { room, turn }) => {
    if (name === "paired") void enter(room);
    else if (name === "ended") void client.must("leave", { room });
    else if (turn !== undefined && turn === games.get(room)?.you) fire(room);
  };
}
