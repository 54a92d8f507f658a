/** boardgame.io in memory, with secret state: `playerView`, and moves that only the server runs. */
import { createRequire } from "node:module";
import { fireAt, newBoard } from "./board.js";

// Its entry points are folders, which only `require` resolves.
const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

function place({ G, playerID }, ships) {
  const board = newBoard(ships);
  if (!board || G.boards[playerID]) return INVALID_MOVE;
  G.boards[playerID] = board;
}

function fire({ G, playerID }, cell) {
  const result = G.boards.every(Boolean) && fireAt(G.boards[1 - playerID], cell);
  if (!result) return INVALID_MOVE;
  G.last = { row: cell.row, col: cell.col, result };
}

const battleship = {
  name: "battleship",
  disableUndo: true,
  setup: () => ({ boards: [null, null], last: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    place: { move: place, client: false, redact: true },
    fire: { move: fire, client: false },
  },
  endIf: ({ G, ctx }) =>
    G.boards.some((board) => board?.afloat === 0) ? { winner: ctx.currentPlayer } : undefined,
  playerView: ({ G, playerID }) => ({
    last: G.last,
    boards: G.boards.map((board, seat) =>
      board && String(seat) !== playerID ? { marks: board.marks, afloat: board.afloat } : board,
    ),
  }),
};

const port = Number(process.argv[2]);
const server = Server({ games: [battleship], origins: [Origins.LOCALHOST] });
// `port` goes straight to Node's `listen`, and there is no other way to name a host.
await server.run({ port: { port, host: "127.0.0.1" } });
console.log(`Local: ${port}`);
