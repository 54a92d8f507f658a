import { expect, test } from "vitest";
import {
  NewerFormatError,
  newEntry,
  readEntry,
  writeEntry,
} from "../../../server/rooms/log/entry.ts";
import { replay } from "../../../server/rooms/log/room-log.ts";
import { simulate, VARIANTS } from "../../support/simulation.ts";

function logOf(game) {
  return game.entries.map(({ at, facts }, index) => {
    const elapsedMs = at - (game.entries[index - 1]?.at ?? 0);
    const [key, opening] = [index % 2 ? `key-${index}` : null, index ? null : game.opening];
    return writeEntry(newEntry({ key, elapsedMs, opening, facts }));
  });
}

test.each(Object.entries(VARIANTS))("a stored %s replays to the live state", (_, rules) => {
  for (let seed = 0; seed < 15; seed++) {
    const game = simulate(rules, seed, { mishaps: true });
    expect(replay(game.room.code, logOf(game)).state, `seed ${seed}`).toEqual(game.room);
  }
});

test("a player's text comes back as it was, whatever it holds", () => {
  const text = '["m",0] \u0000 \ud800 🚢\n';
  const facts = [
    { type: "joined", seat: 0, player: "p", name: text, bot: null },
    { type: "chat", seat: 1, text },
    { type: "peeked", seat: 1 },
    { type: "rematch", seat: 0, next: "ABCDEFGH" },
  ];
  const entry = newEntry({ key: "abcdefghijk", elapsedMs: -3, opening: null, facts });
  expect(readEntry(Buffer.from(writeEntry(entry)).toString())).toEqual(entry);
});

test.each(['aaaaaa[1,{"format":2}]', 'aaaaaa[1,["?",0]]'])("%s is from a newer node", (text) => {
  expect(() => readEntry(text)).toThrow(NewerFormatError);
});
