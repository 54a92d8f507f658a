/** Takes a browser through the app's screens in any language. `say` formats a message of it. */
import { FLEET, historyOf, PASSWORD, signUp, startDuel } from "../support/accounts.ts";
import { connectPeer, patrolBoatAt } from "../support/peer.ts";
import { hostTournament, playAlong, TINY } from "../support/tournaments.ts";
import { AppDriver } from "./app-driver.ts";

/** People's own text has no Latin letter here, so any that shows is the app's. */
const [ANN, BO, CY] = ["Ἄννα", "Βύρων", "Κύρος"];
const CUP = "Κύπελλο";

/** Each takes `{ url, page, say, look }`, and calls `look(name)` at each of its screens. */
export const JOURNEYS = { pages, game, oneDevice, spectator, account, tournament };

function toolsOf({ page, say, look }) {
  const user = new AppDriver(page, ANN);
  return {
    user,
    press: (...message) => user.click(user.button(say(...message)).first()),
    sees: (...message) =>
      page
        .getByText(say(...message))
        .filter({ visible: true })
        .first()
        .waitFor(),
    async visit(path, name) {
      await page.goto(path);
      await page.getByRole("heading", { level: 1 }).first().waitFor();
      await look(name);
    },
    async unfold(name) {
      await page.locator("details").evaluateAll((all) => all.forEach((each) => (each.open = true)));
      await look(name);
    },
  };
}

async function pages(stage) {
  const { visit, unfold, press, sees } = toolsOf(stage);
  await (await connectPeer(stage.url)).must("create", { name: BO, listed: true });
  await visit("/", "home");
  for (const opponent of ["computer", "friend", "other"]) {
    await press("start.choices", { opponent });
    await unfold(`choices-${opponent}`);
  }
  await press("settings.title");
  await sees("settings.theme");
  await stage.look("settings");
  await stage.page.keyboard.press("Escape");
  await press("match.find");
  await sees("match.looking");
  await stage.look("quick-match");
  for (const path of ["rules", "sign-in", "sign-up", "recover", "privacy", "watch"]) {
    await visit(`/${path}`, path);
  }
  await visit("/leaderboard", "leaderboard");
  await visit("/r/ZZZZZZZZ", "no-such-room");
  await visit("/tournaments", "tournaments");
  await unfold("tournament-options");
}

async function game(stage) {
  const { url, page, say, look } = stage;
  const { user, visit, unfold, press, sees } = toolsOf(stage);
  const bo = await connectPeer(url);
  const rules = { preset: "salvo", turnSeconds: 600 };
  const { room } = (await bo.must("create", { name: BO, seat: 1, rules })).view;
  await bo.must("place", { room, ships: FLEET });
  await visit(`/r/${room}`, "invitation");
  await press("invitation.take");
  await sees("placing.title");
  await user.button(say("hint.dismiss")).waitFor();
  await look("placing");
  await press("hint.dismiss");
  const file = (text) => ({ name: "f", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.locator("input[type=file]").setInputFiles(file("1\n0 0 E 9\n"));
  await page
    .getByText(say("file.refusedAtLine", { line: 2, problem: "|" }).split("|")[0])
    .first()
    .waitFor();
  await unfold("file-refused");
  await press("placing.ready");
  await sees("due.turn", { you: true });
  const target = say("fleet.title", { you: false, name: `\u2068${BO}\u2069` });
  for (const cell of ["A5", "B5", "A1", "H8", "J10"]) await user.choose(target, cell);
  await look("aiming");
  await press("fire.salvo");
  await bo.next(undefined, ({ turn }) => turn === 1);
  await bo.must("fire", { room, cells: [0, 1, 2, 3].map((at) => ({ row: at * 2, col: at })) });
  await bo.must("chat", { room, text: "Γεια σου" });
  await sees("due.turn", { you: true });
  await look("playing");
  for (const [button, name, text] of [
    ["share.button", "share", "share.move"],
    ["report.open", "report", "report.lead"],
    ["giveUp.resign.button", "resign", "giveUp.resign.effect"],
  ]) {
    await press(button);
    await sees(text);
    await unfold(name);
    await page.keyboard.press("Escape");
  }
  await bo.must("resign", { room });
  await bo.must("rematch", { room });
  await sees("fairness.fair");
  await unfold("result");
  await press("result.replay");
  await user.button(say("replay.last")).waitFor();
  await look("replay");
  await page.goto(`/r/${room}?review`);
  await press("replay.next");
  await sees("review.accuracy");
  await look("review");
  await page.goto("/");
  await sees("games.standing.won");
  await look("your-games");
  await press("newRoom.hide");
  await page.getByLabel(say("share.invitationLink")).waitFor();
  await look("hosting-a-hunt");
}

async function oneDevice(stage) {
  const { page, say, look } = stage;
  const { user, visit, unfold, press, sees } = toolsOf(stage);
  const [ann, bo] = [ANN, BO].map((name) => ({ name: `\u2068${name}\u2069` }));
  await visit("/local", "local");
  await page.getByLabel(say("local.firstName", { isHunt: false })).fill(ANN);
  await page.getByLabel(say("local.secondName", { isHunt: false })).fill(BO);
  await unfold("local-options");
  await press("local.start");
  for (const player of [ann, bo]) {
    await press("local.take", player);
    await press("placing.ready");
  }
  await sees("local.handOver", ann);
  await look("hand-over");
  await press("local.take", ann);
  await user.choose(say("fleet.title", { you: false, ...bo }), "E5");
  await sees("local.pass", bo);
  await look("local-game");
  await page.goto("/");
  await sees("local.underWay");
  await page.context().setOffline(true);
  await sees("home.unreachable");
  await look("home-offline");
}

async function spectator(stage) {
  const { visit, sees } = toolsOf(stage);
  const [bo, cy] = [await connectPeer(stage.url), await connectPeer(stage.url)];
  const { room, seats } = await startDuel(bo, cy, { name: BO, listed: true });
  for (const col of [0, 1]) {
    for (const peer of seats) await peer.must("fire", { room, cells: [{ row: 4, col }] });
  }
  await visit(`/r/${room}`, "full-room");
  await stage.page.goto(`/r/${room}/watch`);
  await sees("watch.chance");
  await stage.look("watching");
  await stage.page.goto("/watch");
  await sees("watch.open");
  await stage.look("watch-best");
  await stage.page.goto(`/r/${room}/embed`);
  await stage.page.getByRole("grid").first().waitFor();
  await stage.look("embed");
}

async function account(stage) {
  const { url, page, look } = stage;
  const { visit, unfold, sees } = toolsOf(stage);
  const [ann, bo] = [await signUp(url, "Άννα"), await signUp(url, BO)];
  const [a, b] = [await ann.connect(), await bo.connect()];
  const { room, seats } = await startDuel(a, b, { rated: true, listed: true });
  for (const peer of seats) await peer.must("fire", { room, cells: [{ row: 0, col: 1 }] });
  await b.must("resign", { room });
  await historyOf(ann, 1);
  await b.must("create", { challenge: ann.name, rules: { turnSeconds: 2 * 86_400 } });
  await page.request.post("/api/sessions", { data: { name: ann.name, password: PASSWORD } });
  await page.goto("/");
  await sees("challenge.accept");
  await look("home-signed-in");
  await page.goto(`/u/${ann.name}`);
  await sees("history.export");
  await look("own-profile");
  await visit(`/u/${bo.name}`, "profile");
  await page.goto(`/r/${room}`);
  await sees("result.replay");
  await look("rated-result");
  await page.goto("/account");
  await sees("credentials.current");
  await unfold("account");
}

async function tournament(stage) {
  const { url, page, say, look } = stage;
  const { visit, unfold, press, sees } = toolsOf(stage);
  async function project(code, name) {
    const phone = page.viewportSize();
    await page.setViewportSize({ width: 1024, height: 768 });
    await visit(`/t/${code}/screen`, name);
    await page.setViewportSize(phone);
  }
  for (const format of ["knockout", "swiss"]) {
    const cup = await hostTournament(url, { format, title: CUP }, [ANN, BO, CY]);
    await visit(`/t/${cup.code}`, `${format}-lobby`);
    cup.entrants.forEach((peer, misses) => playAlong(peer, 2 * misses));
    await cup.send(cup.host, "start");
    await page.getByLabel(say("podium.title")).waitFor();
    await unfold(`${format}-ended`);
    await project(cup.code, `${format}-projector`);
  }
  const race = await hostTournament(url, { format: "race", title: CUP, rules: TINY });
  await race.send(race.host, "place", { ships: [patrolBoatAt(0, 0)] });
  await project(race.code, "race-projector");
  await page.goto(`/t/${race.code}`);
  await page.getByLabel(say("common.yourName")).fill(ANN);
  await press("entrant.join");
  await sees("entrant.state.early");
  await look("race-entered");
  await race.send(race.host, "start");
  await sees("due.turn", { you: true });
  await look("race-game");
  const user = new AppDriver(page, ANN);
  for (const cell of ["C3", "A1", "B1"]) await user.choose(say("fleet.ofRace"), cell);
  await race.ended();
  await page.goto(`/t/${race.code}`);
  await sees("race.map");
  await look("race-report");
  await page.goto("/tournaments");
  await page.getByLabel(say("hostForm.title"), { exact: true }).fill(CUP);
  await press("hostForm.create");
  await sees("hosting.title");
  await look("hosting");
}
