import { expect, onTestFinished, test, vi } from "vitest";
import { newSecret } from "../../../client/sdk/index.ts";
import { MAX_DRAFTS, openDraft } from "../../../client/web/features/placing/draft.ts";
import { openProfile } from "../../../client/web/state/profile.ts";
import { MAX_SEATS, openSeats } from "../../../client/web/state/seats.ts";
import { openRecords } from "../../../client/web/state/storage.ts";
import {
  isUnscoredHunt,
  readSummary,
  storedPlayer,
  summarize,
} from "../../../client/web/state/summary.ts";

const SECRET = "0123456789abcdefghijklmnopqrstuv";

/** Written by version 1. Never change it: browsers hold records like these. */
const VERSION_1 = {
  "battleship.profile": `{"name":"Ann","version":1,"secret":"${SECRET}"}`,
  [`battleship.seat.ABCD2345.${SECRET}`]:
    `{"room":"ABCD2345","secret":"${SECRET}","takenAt":1000,"seenAt":2000,"game":{"you":1,` +
    `"name":"Ann","opponent":"Bo","mode":"duel","watchable":false,"standing":"your-turn"},"version":1}`,
};

function storageWith(entries = {}) {
  const items = new Map(Object.entries(entries));
  return {
    items,
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

function tabOn(open) {
  const records = openRecords(open);
  return { profile: openProfile(records), seats: openSeats(records) };
}

const viewOf = (room, change = {}) => ({
  room,
  phase: "firing",
  turn: 0,
  watchable: true,
  rules: { mode: "hunt" },
  seats: ["Ann", "Bo"].map((name) => ({ name, stats: { fired: 0 } })),
  ...change,
});

test("version 1 opens", () => {
  const storage = storageWith(VERSION_1);
  const { profile, seats } = tabOn(() => storage);
  expect([profile.name(), profile.queueSecret()]).toEqual(["Ann", SECRET]);
  const game = { you: 1, name: "Ann", opponent: "Bo", mode: "duel", watchable: false };
  expect(seats.all()).toEqual([
    {
      room: "ABCD2345",
      secret: SECRET,
      takenAt: 1000,
      seenAt: 2000,
      game: { ...game, standing: "your-turn" },
    },
  ]);
});

test("a stored default name is read back as the player that it stands for", () => {
  const storage = storageWith();
  const { seats } = tabOn(() => storage);
  seats.note(SECRET, viewOf("ABCD2345", { seats: [{ name: null }, { bot: "expert" }] }), 0);
  const { name, opponent } = seats.all()[0].game;
  expect([name, opponent]).toEqual(["Player 1", "Expert computer"]);
  expect([name, opponent, "Bo"].map((each) => storedPlayer(each))).toEqual([
    { kind: "unnamed", number: 1 },
    { kind: "computer", level: "expert" },
    { kind: "named", name: "Bo" },
  ]);
});

test("two tabs queue as one player, and each keeps its seat in a room and its rematch", () => {
  const storage = storageWith();
  const tabs = [tabOn(() => storage), tabOn(() => storage)];
  expect(tabs[0].profile.queueSecret()).toBe(tabs[1].profile.queueSecret());

  const secrets = [newSecret(), newSecret()];
  const ended = viewOf("ABCD2345", { phase: "ended", winner: 1, next: "WXYZ6789" });
  for (const seat of [0, 1]) tabs[seat].seats.note(secrets[seat], ended, seat);
  const standings = (room) =>
    secrets.map((own) => tabs[0].seats.inRoom(room).find(({ secret }) => secret === own).game);
  expect(standings("ABCD2345")).toMatchObject([{ standing: "lost" }, { standing: "won" }]);
  expect(standings("WXYZ6789")).toMatchObject([
    { you: 1, standing: "waiting" },
    { you: 0, standing: "to-place" },
  ]);
});

test.each(["blocked", "full"])("with storage %s, everything lasts as long as the page", (fault) => {
  const fail = () => {
    throw new Error(fault);
  };
  const { profile, seats } = tabOn(
    fault === "blocked" ? fail : () => ({ ...storageWith(), setItem: fail }),
  );
  profile.setName("Ann");
  seats.claim({ room: "ABCD2345", secret: SECRET });
  expect(profile.name()).toBe("Ann");
  expect(profile.queueSecret()).toBe(profile.queueSecret());
  expect(seats.all()).toMatchObject([{ room: "ABCD2345", secret: SECRET }]);
});

test.each(["{", "null", "[1]", '"text"', '{"secret":"short"}'])("%s harms no other", (damaged) => {
  const broken = { "battleship.profile": damaged, "battleship.seat.WXYZ6789.x": damaged };
  const storage = storageWith({ ...VERSION_1, ...broken });
  const { profile, seats } = tabOn(() => storage);
  expect(profile.queueSecret()).toHaveLength(32);
  expect(seats.all().map(({ room }) => room)).toEqual(["ABCD2345"]);
});

test("a later release's record is read, and is not rewritten", () => {
  const text = JSON.stringify({ version: 2, secret: SECRET });
  const storage = storageWith({ "battleship.profile": text });
  const { profile } = tabOn(() => storage);
  profile.setName("Ann");
  expect([profile.name(), profile.queueSecret()]).toEqual(["Ann", SECRET]);
  expect(storage.getItem("battleship.profile")).toBe(text);
});

test("a finished game makes way for a new one before an older, unfinished one does", () => {
  const storage = storageWith(VERSION_1);
  const { seats } = tabOn(() => storage);
  const ended = viewOf("WXYZ6789", { phase: "ended", winner: 0 });
  for (let count = 0; count < MAX_SEATS + 1; count++) seats.note(newSecret(), ended, 0);
  expect(seats.all()).toHaveLength(MAX_SEATS);
  expect(seats.inRoom("ABCD2345")).toHaveLength(1);
});

const hunterOf = (peeked) => [{ stats: { fired: 0 } }, { peeked, stats: { fired: 41 } }];

test.each([
  [{ winner: 1, reason: "sunk", seats: hunterOf(false) }, ["hid", "hunted"]],
  [{ winner: 1, reason: "sunk", seats: hunterOf(true) }, ["marked", "marked"]],
  [{ winner: 0, reason: "resigned" }, ["won", "lost"]],
  [{ winner: null, reason: "abandoned" }, ["abandoned", "abandoned"]],
  [{ winner: 0, reason: "abandoned", rules: { mode: "duel" } }, ["won", "lost"]],
  [{ winner: null, reason: "aborted" }, ["called-off", "called-off"]],
])("the ending %j is stored as %j", (ending, standings) => {
  const view = viewOf("ABCD2345", { phase: "ended", ...ending });
  const games = [0, 1].map((seat) => readSummary(summarize(view, seat)));
  expect(games.map(({ standing }) => standing)).toEqual(standings);
  expect(games.some(isUnscoredHunt)).toBe(false);
});

test("a hunt that version 1 stored as lost opens, and is not taken for a defeat", () => {
  const stored = { you: 0, name: "Ann", opponent: "Bo", mode: "hunt", watchable: true };
  expect(isUnscoredHunt(readSummary({ ...stored, standing: "lost" }))).toBe(true);
});

test("a rematch is news until it is seen, and a freed seat stays out of the list", () => {
  const storage = storageWith();
  const { seats } = tabOn(() => storage);
  const ended = viewOf("ABCD2345", { phase: "ended", winner: 1, next: "WXYZ6789" });
  const rematch = { room: "WXYZ6789", secret: SECRET };
  seats.note(SECRET, ended, 0);
  expect(seats.all().filter(({ isNews }) => isNews)).toMatchObject([rematch]);
  seats.markSeen(rematch);
  seats.note(SECRET, ended, 0);
  expect(seats.all().filter(({ isNews }) => isNews)).toEqual([]);

  seats.markUnseated({ room: "ABCD2345", secret: SECRET });
  seats.note(SECRET, ended, 0);
  expect(seats.all()).toMatchObject([rematch]);
  expect(seats.unseatedFrom("ABCD2345")).toHaveLength(1);
});

test("the oldest draft of a fleet makes way for a new one", () => {
  const storage = storageWith({ "battleship.fleet.OLD.0": '{"ships":[],"savedAt":1}' });
  const records = openRecords(() => storage);
  for (let room = 0; room < MAX_DRAFTS; room++) openDraft(records, `${room}`, 0).write([]);
  expect(storage.length).toBe(MAX_DRAFTS);
  expect(storage.getItem("battleship.fleet.OLD.0")).toBeNull();
});

test("version 1 settings open, with a field that this release does not read", async () => {
  const settings = { theme: "dark", coordinates: "numbers", sound: true };
  const stored = JSON.stringify({ ...settings, muteChat: true, version: 1 });
  vi.stubGlobal("localStorage", storageWith({ "battleship.preferences": stored }));
  onTestFinished(() => void vi.unstubAllGlobals());
  const { preferences } = await import("../../../client/web/state/preferences.ts");
  expect(preferences.value).toEqual(settings);
});
