/** What release 1 exported is still exported, with types that its programs compile against. */
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { load, runNode, startServer } from "./package.ts";

const FUNCTIONS = {
  "battleship/client": ["BattleshipError", "connect", "newSecret"],
  "battleship/game": [
    "cellsOf",
    "checkFleet",
    "foldEvent",
    "randomFleet",
    "readFleetFile",
    "resolveRules",
    "verifyGame",
    "writeFleetFile",
  ],
  "battleship/server": ["startServer"],
};
const CLIENT_METHODS = ["onStatus", "create", "join", "watch", "quickMatch", "refresh", "close"];
const ROOM_METHODS = [
  ...["now", "onView", "onEvent", "onClose", "until"],
  ...["place", "fire", "resign", "chat", "rematch", "peek", "record", "leave"],
];

const missingFunctions = (object, names) =>
  names.filter((name) => typeof object[name] !== "function");

test.each(Object.entries(FUNCTIONS))("%s exports release 1's functions", (entry, names) => {
  expect(missingFunctions(load(entry), names)).toEqual([]);
});

test("a server, a client, a room and an error have release 1's members", async () => {
  const { BattleshipError, connect, newSecret } = load("battleship/client");
  const { url, port } = await startServer();
  expect(new URL(url).port).toBe(String(port));

  const client = connect(url, { secret: newSecret() });
  onTestFinished(() => client.close());
  const room = await client.create();
  expect(missingFunctions(client, CLIENT_METHODS)).toEqual([]);
  expect(missingFunctions(room, ROOM_METHODS)).toEqual([]);
  expect([client.status, room.code]).toEqual(["online", room.view.room]);

  const error = await room.place({ ships: [] }).catch((error) => error);
  expect(error).toBeInstanceOf(BattleshipError);
  expect(error).toMatchObject({
    name: "BattleshipError",
    code: "bad-fleet",
    details: { cause: "no-ships" },
  });
});

test("the rules' functions take release 1's arguments, and give its results", () => {
  const game = load("battleship/game");
  const rules = { size: 5, fleet: [2], touching: false };
  const ship = { row: 0, col: 0, direction: "E", length: 2 };

  expect(game.resolveRules()).toMatchObject({ ok: true, value: { mode: "duel", size: 10 } });
  expect(game.resolveRules(rules)).toMatchObject({ ok: true, value: rules });
  expect(game.checkFleet([ship], rules)).toMatchObject({ ok: true, value: [ship] });
  expect(game.randomFleet(rules, () => 0)).toMatchObject({ ok: true, value: [{ length: 2 }] });
  expect(game.cellsOf(ship)).toMatchObject([0, 1].map((col) => ({ row: 0, col })));
  const file = game.writeFleetFile([ship]);
  for (const content of [file, Buffer.from(file)]) {
    expect(game.readFleetFile(content, rules)).toMatchObject({ value: { ships: [ship], size: 5 } });
  }
});

test("programs that use all of release 1's types compile against today's", async () => {
  const project = join(import.meta.dirname, "release-1");
  const tsc = runNode([load.resolve("typescript/bin/tsc"), "--project", project]);
  expect({ status: await tsc.exited, output: tsc.output() }).toEqual({ status: 0, output: "" });
});
