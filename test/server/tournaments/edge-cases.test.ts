import { expect, test, vi } from "vitest";
import { tagOf } from "../../../server/store/store.ts";
import { StoreError } from "../../../server/store/store.ts";
import { TournamentCopy } from "../../../server/tournaments/copy.ts";
import {
  decidePairings,
  decideResults,
  withNewRoom,
} from "../../../server/tournaments/progress.ts";
import { accept, refuse } from "../../../shared/core/result.ts";
import type { Seat } from "../../../shared/game/seat.ts";
import { signUp, startService } from "../../support/accounts.ts";
import { connectPeer } from "../../support/peer.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { hostTournament } from "../../support/tournaments.ts";

const startOnFile = () => startService(`sqlite:${temporaryFolder()}/cup.sqlite`);

test("a race does not run out while the store is away, even in its last second", async () => {
  const { url, nodes, database } = await startOnFile();
  const { host, entrants, send, until } = await hostTournament(url, { format: "race" }, ["A"]);
  await send(host, "place", { random: true });
  await send(host, "start");
  const { room } = await entrants[0].next("paired");
  // The node needs no store to look at a room that is followed there.
  await entrants[0].must("join", { room });

  const away = vi.spyOn(nodes[0].store, "checkReady").mockRejectedValue(new StoreError("Away."));
  const tickedAt = Date.now() - 60_000;
  await database
    .updateTable("tournaments")
    .set({ tickedAt, endsAt: tickedAt + 900 })
    .execute();
  await expect.poll(() => away.mock.calls.length).toBeGreaterThan(0);
  expect((await send(host, "watch")).tournament.phase).toBe("running");
  const backAt = Date.now();
  away.mockRestore();
  expect((await until(({ phase }) => phase === "ended")).endsAt).toBeGreaterThanOrEqual(
    backAt + 900,
  );
});

test("a damaged room's game is paired again, but not one that a newer node has written to", async () => {
  const { url, nodes, data } = await startOnFile();
  const names = ["A", "B", "C", "D"];
  const { host, send, until } = await hostTournament(url, { format: "swiss" }, names);
  await send(host, "start");
  const rooms = (await until(({ runningCount }) => runningCount === 2)).games.map(
    ({ room }) => room,
  );
  for (const [index, entry] of ['newtag[1,["?"]]', "newtag[not JSON"].entries()) {
    const after = tagOf(data.logs.get(rooms[index]).at(-1));
    await nodes[0].store.logs.append(rooms[index], { after, entry, ttlMs: 60_000 });
  }
  const { games } = await until(({ games }) => games.length === 2 && games[1].room !== rooms[1]);
  expect(games[0].room).toBe(rooms[0]);
});

test("somebody who withdraws just as a race starts still has a hunt to return to", async () => {
  const { url, database } = await startOnFile();
  const { code } = await hostTournament(url, { format: "race" }, ["A"]);
  const open = await new TournamentCopy(code, database).sync();
  const running = { ...open, row: { ...open.row, phase: "running" as const } };
  const [hunt] = decidePairings(running, 0).pairings;
  const outcomeIf = (status) =>
    withNewRoom({ ...running, entrants: [{ ...open.entrants[0], status }] }, hunt, 0).outcome;
  expect(["paused", "removed"].map(outcomeIf)).toEqual([null, "forfeit"]);
});

test("a game that nobody began is paired again if an outage came between, and is scored once", async () => {
  const { url, database } = await startOnFile();
  const { code, host, entrants, send } = await hostTournament(url, { format: "swiss" }, ["A", "B"]);
  await send(host, "start");
  const { room } = await entrants[0].next("paired");
  const state = await new TournamentCopy(code, database).sync();
  const [pairing] = state.pairings;
  const result = { outcome: "forfeit" as const, winner: null, absent: [0, 1] as Seat[] };
  const decideIn = (latest) =>
    decideResults(latest, [[pairing, { result, wasNeverBegun: true, cells: [], hits: 0 }]], 0);

  const again = decideIn({ ...state, row: { ...state.row, resumedAt: pairing.createdAt + 1 } });
  expect(again).toMatchObject({ entrants: [], pairings: [{ outcome: null, stage: "unopened" }] });
  expect(again.pairings[0].room).not.toBe(room);
  const scored = decideIn(state);
  expect(scored.entrants).toMatchObject([{ status: "paused" }, { status: "paused" }]);
  for (const { pairings } of [again, scored]) {
    expect(decideIn({ ...state, pairings })).toEqual({ pairings: [], entrants: [] });
  }
});

test("changes that wait together are stored together, and each is refused alone", async () => {
  const { url, database } = await startOnFile();
  const { code } = await hostTournament(url, { format: "swiss", rounds: 1 });
  const copy = new TournamentCopy(code, database);
  const { revision } = (await copy.sync()).row;
  const addRound = ({ row }) => accept({ row: { rounds: row.rounds + 1 } });
  const decisions = [addRound, () => refuse("not-allowed"), addRound];
  const results = await Promise.all(decisions.map((decide) => copy.change(decide)));
  expect(results.map(({ ok }) => ok)).toEqual([true, false, true]);
  const stored = await new TournamentCopy(code, database).sync();
  expect(stored.row).toMatchObject({ rounds: 3, revision: revision + 1 });
});

test("no two entrants have one name, and none has an empty one", async () => {
  const { url } = await startOnFile();
  const { send } = await hostTournament(url, { format: "arena" }, ["ada"]);
  await send(await (await signUp(url, "Ada")).connect(), "join");
  const { tournament } = await send(await connectPeer(url), "join", { name: "\ud800" });
  const names = tournament.standings.map(({ name }) => name);
  expect(names).toEqual([expect.stringMatching(/^\w+ \w+$/), "Ada", "ada 2"]);
});
