/** What the parts share: signing up, connecting as that account, and a percentile. */
import { randomUUID } from "node:crypto";
import { io } from "socket.io-client";

export function signUp(url, name, headers = {}) {
  return fetch(`${url}/api/accounts`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify({ name, password: "correct horse battery" }),
  });
}

/** As a new account of that name, or without one as a guest. */
export async function connectAs(url, name = undefined) {
  const cookie = name && (await signUp(url, name)).headers.getSetCookie()[0].split(";")[0];
  const identity = cookie ? { extraHeaders: { cookie } } : { auth: { secret: randomUUID() } };
  const options = { transports: ["websocket"], forceNew: true, reconnection: false };
  const socket = io(url, { ...options, ...identity });
  await new Promise((resolve, reject) =>
    socket.once("connect", resolve).once("connect_error", reject),
  );
  return async function must(command, fields) {
    const reply = await socket.emitWithAck(command, { id: randomUUID(), ...fields });
    if (!reply.ok) throw new Error(`${command} was refused: ${JSON.stringify(reply.error)}`);
    return reply;
  };
}

export function percentile(numbers, percent) {
  return numbers.toSorted((a, b) => a - b)[Math.ceil((numbers.length * percent) / 100) - 1];
}

export const rounded = (number) => Number(number.toFixed(2));
