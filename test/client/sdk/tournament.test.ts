import { expect, onTestFinished, test, vi } from "vitest";
import { connect, hostTournament, newSecret, watchTournament } from "../../../client/sdk/index.ts";
import { startService } from "../../support/accounts.ts";
import { startSlowLink } from "../../support/slow-link.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { TINY } from "../../support/tournaments.ts";
import { newClient } from "./clients.ts";

test("a program enters, plays each of its games once, and follows on through a restart", async () => {
  const { url, nodes, start } = await startService(`sqlite:${temporaryFolder()}/test.sqlite`);
  const clients = [0, 1, 2].map(() => connect(url, { secret: newSecret() }));
  onTestFinished(() => clients.forEach((client) => client.close()));
  const hosted = await hostTournament(clients[0], {
    title: "Cup",
    format: "round-robin",
    rules: TINY,
  });
  const entered = [
    hosted,
    ...(await Promise.all(clients.slice(1).map((client) => watchTournament(client, hosted.code)))),
  ];
  for (const tournament of entered) await tournament.join();
  await expect(entered[1].start()).rejects.toMatchObject({ code: "not-allowed" });
  await hosted.start();
  await nodes[0].close();
  await start({ port: nodes[0].port });

  const counts = entered.map(async (tournament, index) => {
    let games = 0;
    for (let code; (code = await tournament.nextGame()); games++) {
      const room = await clients[index].join(code);
      if (room.view.you === 0) await room.resign();
    }
    return games;
  });
  expect(await Promise.all(counts)).toEqual([2, 2, 2]);
  expect(hosted.view.standings.map(({ points }) => points)).toEqual([1, 1, 1]);
  expect((await hosted.again()).view).toMatchObject({ phase: "open", hosting: true });
});

test("an entrant who waits for a game notices a silent link within 5 s", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const { nodes, url } = await startService("sqlite::memory:");
  const link = await startSlowLink(nodes[0].port);
  const hosted = await hostTournament(newClient(url), { title: "Cup", format: "race" });
  const client = newClient(link.url);
  const entered = await watchTournament(client, hosted.code);
  await hosted.join();
  await hosted.place({ random: true });
  await hosted.start();
  await entered.join();
  link.freeze();
  vi.advanceTimersByTime(5000);
  expect(client.status).toBe("offline");
});
