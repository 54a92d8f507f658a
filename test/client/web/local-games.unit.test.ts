import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { formOf, readForm } from "../../../client/web/components/room-form.ts";
import { listLocalGames } from "../../../client/web/state/local/listing.ts";
import { LocalSession } from "../../../client/web/state/local/local-session.ts";
import { startAgainstComputer, startForTwo } from "../../../client/web/state/local/start.ts";
import { loadGame, MAX_LOCAL_GAMES } from "../../../client/web/state/local/store.ts";
import { StoredGame } from "../../../client/web/state/local/stored-game.ts";
import { openRecords } from "../../../client/web/state/storage.ts";
import { cellAt, readCellName } from "../../../shared/game/cell.ts";
import { mustPlace } from "../../../shared/summary/due.ts";

const SMALL = { size: 5, fleet: [2] };
const shipAt = (row: number) => [{ row, col: 0, direction: "E", length: 2 }];

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A browser's storage. Each call of `records` or `open` is another tab, or a reload. */
function newBrowser() {
  const items = new Map<string, string>();
  const used = () => [...items.values()].join("").length;
  const storage = {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if (used() - (items.get(key)?.length ?? 0) + value.length > browser.quota) throw new Error();
      items.set(key, value);
    },
  };
  const browser = {
    quota: Infinity,
    items,
    used,
    records: () => openRecords(() => storage),
    open: (path) => openTab(browser.records(), path),
    vsComputer: (options) => startAgainstComputer(options, browser.records()),
    forTwo: (rules) => startForTwo(rules, ["Ann", "Bo"], browser.records()),
  };
  return browser;
}

const codeOf = (path: string) => path.slice(-8);

function openTab(records, path) {
  const session = new LocalSession(new StoredGame(records, loadGame(records, codeOf(path))));
  session.setInSight(true);
  return {
    session,
    get shown() {
      return session.shown.value;
    },
    get room() {
      return session.shown.value.room;
    },
    get view() {
      return session.shown.value.view;
    },
    passTo(seat) {
      session.handOver();
      session.take(seat);
    },
  };
}

async function placeBoth(tab) {
  for (const seat of [0, 1]) {
    tab.session.take(seat);
    await tab.room.place({ ships: shipAt(seat) });
  }
  tab.session.take(0);
}

const fleetsIn = ({ view }) => view.seats.map(({ ships }) => ships);

describe("against the computer", () => {
  test.each([
    ["easy", "classic", 0],
    ["medium", "salvo", 0],
    ["expert", "sea-battle", 0],
    ["expert", "hunt", 0],
    ["easy", "hunt", 1],
  ])("%s plays %s to its end and record, against seat %i", async (opponent, preset, seat) => {
    const browser = newBrowser();
    const path = browser.vsComputer({ opponent, rules: { preset }, seat });
    const tab = browser.open(path);
    if (mustPlace(tab.view)) await tab.room.place({ random: true });
    while (tab.view.phase !== "ended") {
      const { turn, shotsDue, seats } = tab.view;
      expect(seats[1 - seat].ships).toBeNull();
      const next = (_, index) => cellAt(seats[seat].shots.length + index, 10);
      if (turn === seat) await tab.room.fire(Array.from({ length: shotsDue }, next));
      else await vi.advanceTimersToNextTimerAsync();
    }

    expect(tab.view).toMatchObject({ reason: "sunk", rated: false, watchable: false });
    expect(browser.open(path).view.seats).toEqual(tab.view.seats);
    const { events } = await tab.room.record();
    expect(events.map(({ seq }) => seq - 1)).toEqual([...Array(tab.view.seq).keys()]);
  });

  test("a hunt's rematch swaps the seats, and can read the first round", async () => {
    const browser = newBrowser();
    const tab = browser.open(browser.vsComputer({ rules: { preset: "hunt" }, seat: 1 }));
    expect(await tab.room.peek()).toHaveLength(5);
    await expect(tab.room.record()).rejects.toMatchObject({ code: "wrong-phase" });
    await tab.room.resign();
    await Promise.all([tab.room.rematch(), tab.room.rematch()]);

    const { view } = browser.open(tab.view.next);
    expect([view.you, view.rules.fleet, browser.items.size]).toEqual([0, [5, 4, 3, 3, 2], 2]);
    expect(view.readEarlier(view.previous).seats[1].peeked).toBe(true);
  });

  test("the clock fires a missed turn, but not while the page is closed or hidden", async () => {
    const browser = newBrowser();
    const path = browser.vsComputer({ rules: { preset: "hunt", turnSeconds: 10 }, seat: 1 });
    browser.open(path).session.close();
    await vi.advanceTimersByTimeAsync(60_000);
    const tab = browser.open(path);
    await vi.advanceTimersByTimeAsync(1);
    expect(tab.view.deadline - Date.now()).toBeGreaterThan(9000);

    tab.session.setInSight(false);
    await vi.advanceTimersByTimeAsync(60_000);
    tab.session.setInSight(true);
    await vi.advanceTimersByTimeAsync(11_000);
    expect(tab.view.seats[1].shots).toMatchObject([{ auto: true }]);
    await vi.advanceTimersByTimeAsync(20_000);
    expect(tab.view).toMatchObject({ reason: "timeout", winner: 0 });
  });

  test("two tabs make one game, and a shot from a stale board is refused", async () => {
    const browser = newBrowser();
    const path = browser.vsComputer({ rules: SMALL });
    const [first, second] = [browser.open(path), browser.open(path)];
    await first.room.place({ random: true });
    await first.room.fire(readCellName("A1"));
    second.session.game.refresh();
    await vi.advanceTimersByTimeAsync(5000);
    expect(first.view.seats.map(({ shots }) => shots.length)).toEqual([1, 1]);
    expect(second.view.seats).toEqual(first.view.seats);

    await first.room.fire(readCellName("C3"));
    await expect(second.room.fire(readCellName("E5"))).rejects.toMatchObject({
      code: "not-your-turn",
    });
  });
});

describe("for two players", () => {
  test("a view holds no fleet but that of the player who has taken the device", async () => {
    const browser = newBrowser();
    const path = browser.forTwo(SMALL);
    const tab = browser.open(path);
    tab.session.take(1);
    expect(tab.shown).toMatchObject({ kind: "hand-over", seat: 0 });
    await placeBoth(tab);
    await tab.room.fire(readCellName("A2"));
    expect([tab.shown.passTo, fleetsIn(tab)]).toEqual([1, [shipAt(0), null]]);

    tab.session.handOver();
    for (const { shown } of [tab, browser.open(path)]) {
      expect([shown.kind, shown.seat, fleetsIn(shown)]).toEqual(["hand-over", 1, [null, null]]);
    }
    tab.session.take(1);
    expect(fleetsIn(tab)).toEqual([null, shipAt(1)]);
    await tab.room.resign();
    expect(tab.view).toMatchObject({ you: null, winner: 0 });
    await tab.room.rematch();
    expect(browser.open(tab.view.next).view.seats[0].name).toBe("Bo");
  });

  test("a move in another tab hides the fleet in this one", async () => {
    const browser = newBrowser();
    const path = browser.forTwo(SMALL);
    const first = browser.open(path);
    await placeBoth(first);
    const second = browser.open(path);
    second.session.take(0);
    await second.room.fire(readCellName("E5"));

    await expect(first.room.resign()).rejects.toMatchObject({ code: "closed" });
    expect(first.shown).toMatchObject({ kind: "hand-over", seat: 1 });
  });

  test("handing over costs no time, and a reload gains none", async () => {
    const browser = newBrowser();
    const path = browser.forTwo({ ...SMALL, turnSeconds: 10 });
    const tab = browser.open(path);
    await placeBoth(tab);
    await tab.room.fire(readCellName("E5"));
    await vi.advanceTimersByTimeAsync(9000);
    expect(tab.view.deadline).toBeNull();
    tab.passTo(1);
    expect(tab.view.deadline - Date.now()).toBe(10_000);

    tab.session.close();
    await vi.advanceTimersByTimeAsync(4000);
    const reloaded = browser.open(path);
    reloaded.session.take(1);
    expect(reloaded.view.deadline - Date.now()).toBe(6000);
  });
});

describe("storage", () => {
  const listed = (browser) => listLocalGames(browser.records()).map(({ room }) => room);

  async function endedGame(browser) {
    const path = browser.vsComputer({ rules: SMALL });
    await browser.open(path).room.resign();
    vi.advanceTimersByTime(1);
    return codeOf(path);
  }

  test("at the limit the oldest ended game makes way, and not an unfinished one", async () => {
    const browser = newBrowser();
    const unfinished = codeOf(browser.forTwo(SMALL));
    const ended = [];
    while (ended.length < MAX_LOCAL_GAMES) ended.unshift(await endedGame(browser));
    expect(listed(browser)).toEqual([...ended.slice(0, -1), unfinished]);
  });

  test("a full storage loses an ended game, and then says that it cannot save", async () => {
    const browser = newBrowser();
    const [, later] = [await endedGame(browser), await endedGame(browser)];
    const path = browser.vsComputer({ rules: SMALL });
    const tab = browser.open(path);
    browser.quota = browser.used();
    await tab.room.place({ random: true });
    expect([tab.session.game.isSaved.value, listed(browser)]).toEqual([
      true,
      [codeOf(path), later],
    ]);

    browser.quota = 0;
    await tab.room.fire(readCellName("A1"));
    await vi.advanceTimersToNextTimerAsync();
    expect([tab.session.game.isSaved.value, tab.view.turn]).toEqual([false, 0]);
    browser.quota = Infinity;
    await tab.room.resign();
    expect([tab.session.game.isSaved.value, browser.open(path).view.phase]).toEqual([
      true,
      "ended",
    ]);
  });

  test("a game is played where storage is blocked", async () => {
    const records = openRecords(() => {
      throw new Error("blocked");
    });
    const tab = openTab(records, startForTwo(SMALL, ["", ""], records));
    await placeBoth(tab);
    expect([tab.session.game.isSaved.value, tab.view.turn]).toEqual([false, 0]);
  });

  test.each([
    ["damaged", (text) => text.slice(0, -20)],
    ["damaged", (text) => text.replace('"size":5', '"size":6')],
    ["newer", (text) => text.replace('"format":1', '"format":2')],
  ])("a record that is %s is not opened", (cause, change) => {
    const browser = newBrowser();
    const code = codeOf(browser.forTwo(SMALL));
    for (const [key, text] of browser.items) browser.items.set(key, change(text));
    expect(loadGame(browser.records(), code)).toBe(cause);
    expect(loadGame(browser.records(), "AAAAAAAA")).toBe("missing");
  });
});

test("a room's form reads other scripts' digits and commas", () => {
  const form = { ...formOf("hunt"), size: "１２", fleet: "٥،٤，３、۲ 1", turnSeconds: "٣٠" };
  expect(readForm(form).value.rules).toMatchObject({
    size: 12,
    fleet: [5, 4, 3, 2, 1],
    turnSeconds: 30,
  });
  expect(readForm({ ...form, fleet: " ANY " }).value.rules.fleet).toBe("any");
});
