/** socket.io's lowest cost: it sends our frames with no rules or store, and every shot misses. */
import { listen, newRoomCode, shotEvent } from "./sockets.js";

const io = listen();

io.on("connection", (socket) => {
  let seat;
  function follow(room, as, reply) {
    seat = as;
    socket.join(room);
    reply({ ok: true, view: { room } });
  }
  socket.on("create", (_, reply) => follow(newRoomCode(), 0, reply));
  socket.on("join", ({ room }, reply) => follow(room, 1, reply));
  socket.on("watch", ({ room }, reply) => follow(room, null, reply));
  socket.on("place", (_, reply) => reply({ ok: true }));
  socket.on("leave", ({ room }, reply) => {
    socket.leave(room);
    reply({ ok: true });
  });
  socket.on("fire", ({ room, cells, after }, reply) => {
    const seq = after + 1;
    io.to(room).emit("miss", shotEvent(room, seq, seat, cells[0], 1 - seat));
    reply({ ok: true, seq, results: ["miss"] });
  });
});
