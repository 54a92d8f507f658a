import { expect, onTestFinished, test } from "vitest";
import { connect, hostTournament, newSecret, watchTournament } from "../../../client/sdk/index.ts";
import { startService } from "../../support/accounts.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { TINY } from "../../support/tournaments.ts";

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
