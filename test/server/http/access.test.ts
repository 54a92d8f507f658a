import { expect, test } from "vitest";
import { ROUTES } from "../../../server/http/routes/all.ts";
import {
  historyOf,
  PASSWORD,
  signUp,
  sqliteFile,
  startDuel,
  startService,
  visitor,
} from "../../support/accounts.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { makeModerator } from "../../support/moderation.ts";
import { connectPeer } from "../../support/peer.ts";

const inMemory = () => startService("sqlite::memory:");
const call = (person, { method, path }, params, body = undefined) =>
  person.request(
    method.toUpperCase(),
    path.replace(/:(\w+)/g, (_, name) => params[name]),
    body,
  );
const PARAMS = { room: "AAAAAAAA", name: "Ada", opponent: "Bob", id: "x", preset: "classic" };

test("no route shows or changes what is another's, and each reply has its described shape", async () => {
  const service = await startService(sqliteFile());
  const { url } = service;
  const [ada, bob, eve] = [
    await signUp(url, "Ada"),
    await signUp(url, "Bob"),
    await signUp(url, "Eve"),
  ];
  const [a, b] = [await ada.connect(), await bob.connect()];
  const ended = await startDuel(a, b, { watchable: false, rated: true });
  await b.must("resign", { room: ended.room });
  await historyOf(ada, 1);
  const challenge = (await b.must("create", { challenge: "Ada", watchable: false })).view.room;
  const token = await ada.post("/tokens", { label: "secret label" });
  const [session] = (await ada.get("/sessions")).sessions;
  await ada.put("/me/following/Bob");
  const stateOfAda = async () => {
    const { profile, sessions, tokens, following, openGames, games } = await ada.get("/me/export");
    return {
      profile,
      sessions: sessions.length,
      tokens,
      following,
      open: openGames.map(({ room, seq }) => [room, seq]),
      games,
    };
  };
  const before = await stateOfAda();

  const addressed = ROUTES.filter(({ method, path }) => method === "get" || path.includes(":"));
  for (const [room, id] of [
    [ended.room, token.id],
    [challenge, session.id],
  ]) {
    for (const route of addressed) {
      const reply = await call(eve, route, { ...PARAMS, room, id });
      expect(reply.status, route.path).toBeLessThan(500);
      expect(JSON.stringify(reply), route.path).not.toMatch(
        new RegExp(`secret label|${room}|${id}|account:`),
      );
      if (/:(id|room)/.test(route.path))
        expect(reply.status, route.path).toBeGreaterThanOrEqual(400);
    }
  }
  await eve.delete("/me/following/Ada");
  expect(await stateOfAda()).toEqual(before);

  const { code } = (await a.must("tournament:create", { title: "Cup", format: "swiss" }))
    .tournament;
  const mona = await makeModerator(service);
  for (const route of ROUTES.filter(({ method, replyType }) => method === "get" && !replyType)) {
    const asker = route.access === "moderator" ? mona : ada;
    const path = route.path.replace("search", "search?q=Ada");
    const reply = await call(asker, { ...route, path }, { ...PARAMS, room: ended.room, code });
    if (route.path !== "/rooms/:room")
      expect(route.reply.safeParse(reply).error, route.path).toBeUndefined();
  }
});

test("a malformed body is refused clearly by every route, and logs nothing", async () => {
  const service = await startService(sqliteFile());
  const [ada, { nodes }] = [await makeModerator(service, "Ada"), service];
  const huge = JSON.stringify({ name: "x".repeat(70_000) });
  const bodies = [
    "{",
    "[]",
    "null",
    '"text"',
    { unknown: 1 },
    { name: {}, password: [], seats: 1 },
  ];
  for (const route of ROUTES.filter(({ body }) => body)) {
    for (const body of bodies) {
      expect(await call(ada, route, PARAMS, body), route.path).toMatchObject({
        status: 400,
        code: "bad-request",
      });
    }
    expect(await call(ada, route, PARAMS, huge)).toMatchObject({ status: 413, code: "too-large" });
  }
  const form = { "content-type": "text/plain" };
  const login = { name: "Ada", password: PASSWORD };
  expect((await ada.post("/sessions", login, form)).error.message).toMatch(/Content-Type/);
  for (const label of ["", "\0", "a\nb", "x".repeat(65)]) {
    expect((await ada.post("/tokens", { label })).error.details.field).toBe("label");
  }
  for (const path of [
    "/players/%00",
    "/players/%E0",
    "/players/Ada/games?after=x",
    "/leaderboards/hunt",
  ]) {
    expect([400, 404]).toContain((await ada.get(path)).status);
  }
  expect(nodes[0].logged.filter(({ level }) => level >= 40)).toEqual([]);
});

test("the OpenAPI description has every route, with its input", async () => {
  const { paths } = await visitor((await inMemory()).url).get("/openapi.json");
  expect(Object.values(paths).flatMap(Object.keys)).toHaveLength(ROUTES.length);
  const bodyOf = (path) => paths[path].post.requestBody.content["application/json"].schema;
  expect(bodyOf("/api/accounts")).toMatchObject({
    required: ["name", "password"],
    properties: { password: { maxLength: 256 } },
  });
  expect(bodyOf("/api/me/seats").properties.seats).toMatchObject({ type: "array", maxItems: 100 });
  expect(paths["/api/players/{name}/games"].get.parameters.map(({ name }) => name)).toEqual([
    "name",
    "limit",
    "after",
  ]);
});

test("without a database, what needs one says so, and a guest's seats are still kept in a cookie", async () => {
  const { url } = await startLocalNode();
  const [browser, guest] = [visitor(url), await connectPeer(url)];
  expect((await browser.get("/server")).accounts).toBe(false);
  const refusals = [
    await browser.post("/accounts", { name: "Ada", password: PASSWORD }),
    await guest.send("create", { rules: { turnSeconds: 3601 } }),
    await guest.send("create", { challenge: "Ada" }),
    await guest.send("queue", { preset: "classic", rated: true }),
  ];
  expect(refusals.map(({ error }) => error.details.cause)).toEqual(Array(4).fill("no-database"));

  const seats = Array.from({ length: 100 }, (_, index) => ({
    room: "AAAAAAAA",
    secret: `${index}`.padEnd(32, "x"),
  }));
  const { kept } = await browser.put("/browser/seats", { seats });
  expect(kept).toBe(61);
  expect(await browser.get("/browser")).toMatchObject({
    seats: seats.slice(0, kept),
    hasSession: false,
  });
  expect((await browser.get("/browser", { origin: "https://other.example" })).status).toBe(403);
});
