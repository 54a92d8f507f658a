/** Bare socket.io clients, which never retry, so that every refusal is counted. */
import { randomUUID } from "node:crypto";
import { get } from "node:http";
import { io } from "socket.io-client";

/** The node trusts one proxy, so this header tells it which address a client on loopback stands for. */
const headersOf = (address) => ({ "x-forwarded-for": address });

export async function connectFrom(url, address) {
  const socket = io(url, {
    transports: ["websocket"],
    extraHeaders: headersOf(address),
    auth: { secret: randomUUID() },
    forceNew: true,
    reconnection: false,
  });
  await new Promise((resolve, reject) =>
    socket.once("connect", resolve).once("connect_error", reject),
  );
  const send = (command, fields) => socket.emitWithAck(command, { id: randomUUID(), ...fields });
  async function must(command, fields) {
    const reply = await send(command, fields);
    if (!reply.ok) throw new Error(`${command} was refused: ${JSON.stringify(reply.error)}`);
    return reply;
  }
  return { socket, send, must };
}

/** Reads the whole reply, and gives its status. */
export function statusOf(url, address) {
  return new Promise((resolve, reject) => {
    get(url, { headers: headersOf(address) }, (response) => {
      response.on("error", reject).on("end", () => resolve(response.statusCode));
      response.resume();
    }).on("error", reject);
  });
}

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, n) => make(n)));
