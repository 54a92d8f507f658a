/** Colyseus in memory. Shots are in the synchronised state, and fleets stay out of it. */
import { Room, Server } from "@colyseus/core";
import { ArraySchema, schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { fireAt, newBoard } from "./board.js";

const NOBODY = -1;

const Shot = schema({ seat: "uint8", row: "uint8", col: "uint8", result: "string" });
const State = schema({ turn: "int8", shots: [Shot] });

class Duel extends Room {
  boards = [null, null];
  joined = 0;

  onCreate() {
    this.state = Object.assign(new State(), { turn: NOBODY, shots: new ArraySchema() });
    // Each shot sends its own patch. The usual 50 ms tick would cap a room at 20 shots a second,
    // and would run during the other servers' slices.
    this.patchRate = null;
    this.onMessage("place", (client, ships) => this.place(client, ships));
    this.onMessage("fire", (client, cell) => this.fire(client, cell));
  }

  onJoin(client) {
    client.userData = { seat: this.joined < 2 ? this.joined++ : null };
  }

  place(client, ships) {
    const { seat } = client.userData;
    const board = seat !== null && !this.boards[seat] && newBoard(ships);
    if (!board) return client.send("refused", "place");
    this.boards[seat] = board;
    if (this.boards.every(Boolean)) this.state.turn = 0;
    this.broadcastPatch();
    client.send("placed", ships);
  }

  fire(client, cell) {
    const { seat } = client.userData;
    const target = this.boards[1 - seat];
    const result = this.state.turn === seat && fireAt(target, cell);
    if (!result) return client.send("refused", "fire");
    this.state.shots.push(
      Object.assign(new Shot(), { seat, row: cell.row, col: cell.col, result }),
    );
    this.state.turn = target.afloat > 0 ? 1 - seat : NOBODY;
    this.broadcastPatch();
  }
}

const port = Number(process.argv[2]);
// Battleship's ping interval. The default is 3 s.
const transport = new WebSocketTransport({ pingInterval: 15_000 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("battleship", Duel);
await server.listen(port, "127.0.0.1");
console.log(`Local: ${port}`);
