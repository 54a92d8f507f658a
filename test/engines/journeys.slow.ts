/** The main journeys through the web app, in Firefox and in WebKit. */
import { expect, test } from "vitest";
import { hostTournament, watchTournament } from "../../client/sdk/tournament.ts";
import { readCellName } from "../../shared/game/cell.ts";
import { PASSWORD } from "../support/accounts.ts";
import { inEachEngine } from "./environment.ts";
import { PHONE } from "./user.ts";

const OWN = "Your fleet";
const CLASSIC_FLEET = "5\n0 0 E 5\n2 0 E 4\n4 0 E 3\n6 0 E 3\n8 0 E 2\n";
const FIRST_FOUR_SHIPS = "A1 B1 C1 D1 E1 A3 B3 C3 D3 A5 B5 C5 A7 B7 C7";
const SMALL_RULES = { size: 6, fleet: [2, 1] };
const SMALL_FLEET = "2\n0 0 E 2\n3 3 E 1\n";

/** The user fires at `cells`, and the opponent answers each but the last with a shot from the right. */
async function exchangeShots(user, opponent, cells: string[]) {
  const { size } = opponent.view.rules;
  for (const [turn, cell] of cells.entries()) {
    await user.sees("Your turn");
    await user.clickCell("Bo's fleet", cell);
    const view = await opponent.untilTurnOrEnd();
    expect(view.seats[1 - view.you].shots.at(-1)).toMatchObject(readCellName(cell));
    if (view.phase === "ended") return;
    await user.sees("Bo's turn");
    await opponent.fire({ row: turn % size, col: size - 1 - Math.floor(turn / size) });
  }
}

inEachEngine((env) => {
  test("a fleet is loaded from a file, dragged, turned, saved and placed", async () => {
    const ann = await env.newUser();
    await ann.open("/");
    await ann.sees("Duel a friend");
    await ann.checkLayout("home");
    await ann.press("Duel a friend");
    await ann.loadFile("2\n0 0 E 3\n0 1 S 2\n");
    await ann.sees("line 3");
    await ann.loadFile(Buffer.from(`\uFEFF${CLASSIC_FLEET}`, "utf16le"));
    await ann.seesMarked(OWN, "ship", `${FIRST_FOUR_SHIPS} A9 B9`);

    await ann.drag(OWN, "A9", "G8");
    await ann.seesMarked(OWN, "ship", `${FIRST_FOUR_SHIPS} G8 H8`);
    await ann.press("Turn");
    await ann.seesMarked(OWN, "ship", `${FIRST_FOUR_SHIPS} G8 G9`);
    await ann.reload();
    await ann.seesMarked(OWN, "ship", `${FIRST_FOUR_SHIPS} G8 G9`);
    await ann.checkLayout("placing");

    const saved = await ann.download("Save", "fleet.txt");
    expect(saved).toBe(CLASSIC_FLEET.replace("8 0 E 2", "7 6 S 2"));
    await ann.press("Ready");
    const bo = await env.newClient().join(await ann.run(() => location.pathname.split("/")[2]));
    await bo.place({ random: true });
    await ann.sees("Your turn");
  });

  test("a whole game is played, checked for fairness, replayed, reviewed and downloaded", async () => {
    const bo = await env.newClient().create({ name: "Bo", seat: 1 });
    await bo.place({ file: CLASSIC_FLEET });
    const ann = await env.newUser();
    await ann.open(`/r/${bo.code}`);
    await ann.sees("Take the seat");
    await ann.checkLayout("invitation");
    await ann.fill("Your name", "Ann\n");
    await ann.loadFile(CLASSIC_FLEET.replace("0 0 E 5", "0 5 E 5"));
    await ann.sees("Loaded a fleet of 5 ships.");
    await ann.press("Ready");

    await exchangeShots(ann, bo, ["H8", ...FIRST_FOUR_SHIPS.split(" "), "A9"]);
    await ann.fill("Message", "Good game\n");
    await bo.until(({ chat }) => chat.at(-1)?.text === "Good game");
    await ann.checkLayout("game");
    await exchangeShots(ann, bo, ["B9"]);
    await ann.sees("You won");
    await ann.sees("Fair play verified");
    await ann.checkLayout("result");

    await ann.press("Replay");
    await ann.press("Next shot");
    await ann.sees("You fired at H8: miss.");
    await ann.checkLayout("replay");
    await ann.press("Review");
    await ann.sees(/Accuracy \d+%/i);
    await ann.checkLayout("review");
    const record = await ann.download("Download the record", `battleship-${bo.code}.json`);
    expect(JSON.parse(record)).toEqual(await bo.record());
  });

  test("a visitor signs up, saves the recovery code, signs out and signs in", async () => {
    const ann = await env.newUser({ secure: true });
    await ann.open("/");
    await ann.press("Sign in");
    await ann.press("Create an account");
    await ann.sees("Create the account");
    await ann.checkLayout("sign-up");
    await ann.fill("Name", "Annabel");
    await ann.fill("Password", `${PASSWORD}\n`);
    await ann.sees("Save your recovery code");
    const code = await ann.run(() => document.querySelector("main [readonly]").value);
    expect(await ann.download("Download", "battleship-recovery-code.txt")).toContain(code);
    await ann.press("I have saved it");

    await ann.open("/account");
    await ann.press("Sign out");
    await ann.sees("You are signed out.");
    await ann.open("/account");
    await ann.fill("Name", "Annabel");
    await ann.fill("Password", `${PASSWORD}\n`);
    await ann.sees("Download everything");
    await ann.reload();
    await ann.sees("Annabel");
    await ann.checkLayout("account");
  });

  test("an entrant on a narrow screen joins a tournament, is taken to the game, and wins", async () => {
    const options = { title: "Cup", format: "knockout", rules: SMALL_RULES } as const;
    const cup = await hostTournament(env.newClient(), options);
    const ann = await env.newUser({ viewport: PHONE });
    await ann.open(`/t/${cup.code}`);
    await ann.fill("Your name", "Ann\n");
    await ann.sees("You are in, Ann");
    const client = env.newClient();
    const entry = await watchTournament(client, cup.code);
    await entry.join({ name: "Bo" });
    await ann.checkLayout("lobby");
    await cup.start();

    await ann.sees("Round 1 of 1");
    await ann.loadFile(SMALL_FLEET);
    await ann.seesMarked(OWN, "ship", "A1 B1 D4");
    await ann.press("Ready");
    const bo = await client.join(await entry.nextGame());
    await bo.place({ file: SMALL_FLEET });
    await bo.until(({ phase }) => phase === "firing");
    if (bo.view.turn === bo.view.you) await bo.fire(readCellName("A6"));
    await exchangeShots(ann, bo, ["A1", "B1", "D4"]);
    await ann.sees("You came 1st of 2");
    await ann.checkLayout("standings");
  });

  test("a page says when the server has gone, and reconnects when it is back", async () => {
    const ann = await env.newUser();
    await ann.open("/");
    await ann.press("Duel a friend");
    await ann.sees("Place your fleet");
    await env.stopServer();
    await ann.sees("Connection lost");
    await env.restartServer();
    await ann.sees(/expired/);
  });
});
