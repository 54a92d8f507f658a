import { expect, test } from "vitest";
import { newEntry, readEntry, writeEntry } from "../../../server/rooms/log/entry.ts";
import { DamagedLogError, NewerFormatError } from "../../../server/rooms/log/errors.ts";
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
    const game = simulate(rules, seed, { interruptions: true });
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

const { opening } = simulate({}, 1);
const header = (more, rules) =>
  JSON.stringify({ format: 1, ...opening, ...more, rules: { ...opening.rules, ...rules } });
const logWith = (...entries) => entries.map((items) => `aaaaaa[1,${items}]`);

test.each([
  ["a later version", logWith(header({ format: 99 }))],
  ["an unknown field in the header", logWith(header({ rated: true }))],
  ["an unknown rule", logWith(header({}, { mines: 3 }))],
  ["an unknown origin", logWith(header({ origin: "tournament" }))],
  ["a longer clock", logWith(header({}, { turnSeconds: 86_400 }))],
  ["a larger board", logWith(header({}, { size: 101 }))],
  ["an unknown fact", logWith(header(), '["?",0]')],
  ["an unknown end reason", logWith(header(), '["e",0,"struck by lightning"]')],
  ["an unknown level", logWith(header(), '["j",0,"computer",null,"admiral"]')],
  ["a longer tuple", logWith(header(), '["t",0,1,"more"]')],
  ["a longer shot", logWith(header(), '["m",0,1,1,1,1,1,"more"]')],
  ["a second header", logWith(header(), header())],
])("a log with %s is from a newer node", (_, log) => {
  expect(() => replay("ABCDEFGH", log)).toThrow(NewerFormatError);
});

test.each([
  ["broken JSON", logWith(header(), '["p",0,"salt",[[3,4,"E",2]}]')],
  ["no header", logWith('["t",0,1]')],
  ["a shot at a fleet that was never placed", logWith(header(), '["m",0,1,1,1,1]')],
])("a log with %s is damaged", (_, log) => {
  expect(() => replay("ABCDEFGH", log)).toThrow(DamagedLogError);
});

test("a room that uses nothing new is written in format 1", () => {
  const entry = newEntry({ key: null, elapsedMs: 1, opening, facts: [] });
  expect(JSON.parse(writeEntry(entry).slice(6))).toEqual([1, { format: 1, ...opening }]);
});

test.each([{ rated: true }, { rules: { ...opening.rules, turnSeconds: 3601 } }, { noChat: true }])(
  "an opening with %j, which release 1 would misread, is written in format 2",
  (more) => {
    const entry = newEntry({
      key: null,
      elapsedMs: 1,
      opening: { ...opening, ...more },
      facts: [],
    });
    expect(JSON.parse(writeEntry(entry).slice(6))).toMatchObject([1, { format: 2, ...more }]);
  },
);

test.each([{ fog: true }, { rules: { ...opening.rules, turnSeconds: 1_209_601 } }])(
  "an opening with %j, which no format can hold, is never written",
  (more) => {
    const entry = newEntry({
      key: null,
      elapsedMs: 1,
      opening: { ...opening, ...more },
      facts: [],
    });
    expect(() => writeEntry(entry)).toThrow("No stored format");
  },
);
