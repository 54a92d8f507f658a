/**
 * socket.io's frames on a bare WebSocket. socket.io-client costs about as much as a server does,
 * so one core of it could not keep the faster servers busy.
 */
import WebSocket from "ws";

/** Unless `onClose` gives true, a lost connection throws, which ends the run: its figures would be wrong. */
export function connect(port, { namespace = "", auth = {}, onEvent, onClose }) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`, {
    perMessageDeflate: false,
  });
  const prefix = namespace && `${namespace},`;
  const replies = new Map();
  let nextId = 0;
  const connection = {
    emit: (...args) => socket.send(`42${prefix}${JSON.stringify(args)}`),
    request(command, fields, onReply) {
      replies.set(nextId, onReply);
      socket.send(`42${prefix}${nextId++}${JSON.stringify([command, fields])}`);
    },
  };

  return new Promise((resolve) => {
    socket.on("error", () => undefined);
    socket.on("close", () => {
      if (onClose?.()) return;
      throw new Error("The server closed a connection.");
    });
    socket.on("message", (data) => {
      const frame = data.toString();
      const body = frame.slice(2 + prefix.length);
      if (frame.startsWith("42")) onEvent(...JSON.parse(body));
      else if (frame.startsWith("43")) {
        const id = parseInt(body);
        replies.get(id)(...JSON.parse(body.slice(body.indexOf("["))));
        replies.delete(id);
      } else if (frame === "2") socket.send("3");
      else if (frame.startsWith("0")) socket.send(`40${prefix}${JSON.stringify(auth)}`);
      else if (frame.startsWith("40")) resolve(connection);
      else throw new Error(`The server sent ${frame}`);
    });
  });
}
