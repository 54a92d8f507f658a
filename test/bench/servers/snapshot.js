/**
 * The usual way to scale socket.io: each command reads the room's JSON from Redis and writes it
 * back, and events go through the sharded adapter, which socket.io advises for Redis 7. It takes
 * no lock and keeps no idempotency keys, both of which would cost it more.
 */
import { createShardedAdapter } from "@socket.io/redis-adapter";
import { createClient } from "redis";
import { fireAt, newBoard } from "./board.js";
import { listen, newRoomCode, shotEvent } from "./sockets.js";

const EXPIRY = { expiration: { type: "EX", value: 24 * 60 * 60 } };

const redis = createClient({ url: process.argv[3] });
const subscriber = redis.duplicate();
await Promise.all([redis.connect(), subscriber.connect()]);
const io = listen({ adapter: createShardedAdapter(redis, subscriber) });

const save = (game) => redis.set(`room:${game.room}`, JSON.stringify(game), EXPIRY);

function follow(socket, { room, seq, turn, boards }) {
  socket.join(room);
  return { view: { room, seq, turn, marks: boards.map((board) => board?.marks) } };
}

/** Each gives the reply's fields, or null to refuse. */
const COMMANDS = {
  async join(socket, game) {
    if (game.players.length === 2) return null;
    game.players.push(socket.handshake.auth.secret);
    await save(game);
    return follow(socket, game);
  },
  watch: follow,
  leave(socket, { room }) {
    socket.leave(room);
    return {};
  },
  async place(_, game, seat, { ships }) {
    if (seat < 0 || game.boards[seat]) return null;
    game.boards[seat] = newBoard(ships);
    if (!game.boards[seat]) return null;
    if (game.boards.every(Boolean)) game.turn = 0;
    await save(game);
    return {};
  },
  async fire(_, game, seat, { cells }) {
    const target = game.boards[1 - seat];
    const result = game.turn === seat && fireAt(target, cells?.[0]);
    if (!result) return null;
    game.turn = target.afloat > 0 ? 1 - seat : null;
    game.seq++;
    await save(game);
    io.to(game.room).emit(result, shotEvent(game.room, game.seq, seat, cells[0], game.turn));
    return { seq: game.seq, results: [result] };
  },
};

io.on("connection", (socket) => {
  const { secret } = socket.handshake.auth;
  socket.on("create", async (_, reply) => {
    const room = newRoomCode();
    const game = { room, seq: 0, turn: null, players: [secret], boards: [null, null] };
    await save(game);
    reply({ ok: true, ...follow(socket, game) });
  });
  for (const [name, act] of Object.entries(COMMANDS)) {
    socket.on(name, async (fields, reply) => {
      const game = JSON.parse(await redis.get(`room:${fields.room}`));
      const done = game && (await act(socket, game, game.players.indexOf(secret), fields));
      reply(done ? { ok: true, ...done } : { ok: false, error: name });
    });
  }
});
