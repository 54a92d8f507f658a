/** What the log and the metrics tell an operator, and what they must not. */
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { createLogger } from "../../../server/ops/logger.ts";
import {
  PASSWORD,
  signUp,
  sqliteFile,
  startDuel,
  startService,
  visitor,
} from "../../support/accounts.ts";
import { connectPeer } from "../../support/peer.ts";

const deployed = (name) =>
  readFileSync(new URL(`../../../deploy/monitoring/${name}`, import.meta.url), "utf8");

test("the log tells of a start, a game, who was limited and a stop, with no code or secret", async () => {
  const {
    url,
    nodes: [node],
  } = await startService(sqliteFile());
  const [ada, bo] = [await signUp(url, "Ada"), await connectPeer(url)];
  const { room } = await startDuel(await ada.connect(), bo);
  await ada.get(`/rooms/${room}/record`);
  await bo.send("fire", { room, cells: [{ row: 99, col: 0 }] });
  await bo.must("resign", { room });
  await Promise.all(Array.from({ length: 400 }, () => bo.send(`${room} ${bo.secret}`, {})));
  await node.close();

  const lines = (msg) => node.logged.filter((line) => line.msg === msg);
  const [opened] = lines("A room opened.");
  expect(lines("A game ended.")).toMatchObject([{ game: opened.game, reason: "resigned" }]);
  expect(node.logged.map(({ msg }) => msg).filter((msg) => msg.startsWith("The node"))).toEqual([
    "The node has started.",
    "The node is draining.",
    "The node has stopped.",
  ]);
  expect(lines("Clients were limited in the last minute.")).toMatchObject([
    { most: [{ address: "127.0.0.1", limit: "commands" }] },
  ]);
  expect(lines("A command was refused.")[0]).toMatchObject({ level: 20, command: "fire" });
  expect(lines("A request was answered.").at(-1)).toMatchObject({
    route: "get /rooms/:room/record",
    refusal: "wrong-phase",
  });
  expect(JSON.stringify(node.logged)).not.toMatch(
    new RegExp([room, bo.secret, PASSWORD, "battleship_session_"].join("|")),
  );
});

test("a flood of one message is cut short and counted, and hides no other", () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
  onTestFinished(() => vi.useRealTimers());
  const lines = [];
  const logger = createLogger("info", { write: (line) => lines.push(JSON.parse(line)) });
  for (let count = 0; count < 5000; count++) logger.info({ count }, "Flood");
  logger.warn("Other");
  vi.runAllTimers();
  expect(lines.length).toBeLessThan(300);
  expect(lines.slice(-2)).toMatchObject([
    { msg: "Other" },
    { like: "Flood", count: 5002 - lines.length },
  ]);
});

test("metrics count games, spectators, waits, commands, sign-ins and jobs, and have all that deploy/ names", async () => {
  const { url, nodes } = await startService(sqliteFile(), { metricsPort: 0 });
  const [ada, bo, spectator] = [
    await (await signUp(url, "Ada")).connect(),
    await connectPeer(url),
    await connectPeer(url),
  ];
  await visitor(url).post("/sessions", { name: "Ada", password: "wrong password" });
  await ada.must("queue", { preset: "classic" });
  const { room } = await bo.must("queue", { preset: "classic" });
  await ada.next("matched");
  await spectator.must("watch", { room });
  await bo.must("report", { room, kind: "name" });
  await bo.must("resign", { room });
  const address = nodes[0].logged.find(({ msg }) => msg.startsWith("Metrics")).url;
  const scrape = async () => (await fetch(address)).text();

  await expect
    .poll(async () => (await scrape()).split("\n"))
    .toEqual(
      expect.arrayContaining([
        'battleship_games_total{reason="aborted"} 1',
        "battleship_spectators 1",
        "battleship_queue_wait_seconds_count 2",
        'battleship_command_seconds_count{command="queue"} 2',
        'battleship_sign_ins_total{method="sign-up",outcome="accepted"} 1',
        'battleship_sign_ins_total{method="password",outcome="refused"} 1',
        expect.stringMatching(/^battleship_job_lag_seconds_count\{kind="archive"\} [1-9]/),
        ...["battleship_store_up 1", "battleship_database_up 1", "battleship_open_reports 1"],
      ]),
    );
  const offered = Array.from((await scrape()).matchAll(/^# TYPE (\w+) (\w+)/gm)).flatMap(
    ([, name, type]) =>
      type === "histogram" ? ["bucket", "count", "sum"].map((part) => `${name}_${part}`) : name,
  );
  for (const file of ["alerts.yaml", "dashboard.json"]) {
    const named = deployed(file).match(/\b(battleship|process|nodejs)_\w+/g);
    expect(named.length, file).toBeGreaterThan(8);
    expect(
      named.filter((name) => !offered.includes(name)),
      file,
    ).toEqual([]);
  }
});

test("the guide says what to do about each alert", () => {
  const guide = readFileSync(new URL("../../../docs/public-server.md", import.meta.url), "utf8");
  const alerts = deployed("alerts.yaml").match(/(?<=alert: )\w+/g);
  expect(guide.match(/(?<=^\| `)Battleship\w+/gm)).toEqual(alerts);
});
