/** Who may call each route and each command. One that is not named here fails the test. */
import { expect, test } from "vitest";
import { SCHEMAS } from "../../../server/sockets/schemas.ts";
import { signUp, sqliteFile, visitor } from "../../support/accounts.ts";
import { startModerated } from "../../support/moderation.ts";
import { connectPeer } from "../../support/peer.ts";

/** A visitor has no secret. The player has an account and a seat, and the host a tournament. */
const EVERYONE = ["visitor", "guest", "player", "host", "moderator"];
const IDENTIFIED = EVERYONE.slice(1);
const ACCOUNTS = ["player", "host", "moderator"];
const [SEATED, HOST, MODERATOR] = [["player"], ["host"], ["moderator"]];

const rules = (roles, names) => names.split(/\s*[,\n]\s*/).map((name) => [name, roles]);

const ROUTE_RULES = Object.fromEntries([
  ...rules(
    EVERYONE,
    `get /server, get /openapi.json, get /rooms, get /best-games, get /rooms/{room}
    get /rooms/{room}/record, get /rooms/{room}/ratings, get /players/{name}, get /players/{name}/games
    get /players/{name}/ratings/{preset}, get /players/{name}/score/{opponent}, get /leaderboards/{preset}
    get /tournaments, get /tournaments/{code}, get /tournaments/{code}/results.csv
    post /accounts, post /sessions, post /recoveries, post /sessions/passkey-options, post /sessions/passkey
    get /browser, put /browser/seats, get /push, put /push/subscription, delete /push/subscription`,
  ),
  ...rules(
    ACCOUNTS,
    `get /me, delete /me, put /me/password, post /me/recovery-code, get /me/export, get /me/games
    post /me/seats, get /me/following, put /me/following/{name}, delete /me/following/{name}
    get /sessions, delete /sessions/{id}, delete /sessions/current, get /tokens, post /tokens
    delete /tokens/{id}, get /passkeys, post /passkeys, post /passkeys/options, delete /passkeys/{id}
    delete /challenges/{room}`,
  ),
  ...rules(
    MODERATOR,
    `get /admin/status, get /admin/search, get /admin/reports, post /admin/reports/{id}/resolution
    get /admin/sanctions, delete /admin/sanctions/{id}, get /admin/audit, post /admin/bans
    post /admin/address-bans, post /admin/mutes, post /admin/name-removals, post /admin/voidings
    post /admin/closures, post /admin/announcements`,
  ),
]);

const COMMAND_RULES = Object.fromEntries([
  ...rules(EVERYONE, "ping, watch, preview, leave, record, tournament:watch, tournament:unwatch"),
  ...rules(
    IDENTIFIED,
    `create, join, queue, unqueue, report, block, unblock, blocks
    tournament:create, tournament:join, tournament:leave, tournament:take-over`,
  ),
  ...rules(SEATED, "place, fire, resign, claim, unseat, rematch, chat, peek"),
  ...rules(
    HOST,
    `tournament:place, tournament:start, tournament:end, tournament:remove, tournament:entry
    tournament:host-key, tournament:again`,
  ),
]);

/** Any other answer comes from past the check of who is asking. */
function isTurnedAway({ error }) {
  const causes = ["not-moderator", "not-hosting", "cannot-peek"];
  return (
    ["no-secret", "not-signed-in", "not-seated"].includes(error?.code) ||
    causes.includes(error?.details?.cause)
  );
}

async function startWithRoles() {
  const service = await startModerated(sqliteFile(), { rateLimits: false });
  const { url, mona } = service;
  const [player, host] = [await signUp(url, "Ada"), await signUp(url, "Hal")];
  return {
    ...service,
    people: { visitor: visitor(url), guest: visitor(url), player, host, moderator: mona },
  };
}

test("every route lets in exactly those whom its rule names", async () => {
  const { url, people } = await startWithRoles();
  const { paths } = await visitor(url).get("/openapi.json");
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method} ${path.replace("/api", "")}`),
  );
  expect(routes.toSorted()).toEqual(Object.keys(ROUTE_RULES).sort());

  const signsOut = (route) => Number(route === "delete /sessions/current");
  for (const route of routes.sort((a, b) => signsOut(a) - signsOut(b))) {
    const [method, path] = route.split(" ");
    const letIn = [];
    for (const role of EVERYONE) {
      const reply = await people[role].request(
        method.toUpperCase(),
        path.replace(/\{\w+\}/g, "x"),
        method === "get" ? undefined : {},
      );
      if (!isTurnedAway(reply)) letIn.push(role);
    }
    expect(letIn, route).toEqual(ROUTE_RULES[route]);
  }
});

test("every command lets in exactly those whom its rule names", async () => {
  expect(Object.keys(SCHEMAS).sort()).toEqual(Object.keys(COMMAND_RULES).sort());
  const { url, people } = await startWithRoles();
  const peers = {
    visitor: await connectPeer(url, { secret: null }),
    guest: await connectPeer(url),
  };
  for (const role of ACCOUNTS) peers[role] = await people[role].connect();

  for (const [command, schema] of Object.entries(SCHEMAS)) {
    const { room } = (
      await peers.player.must("create", { opponent: "easy", seat: 1, rules: { preset: "hunt" } })
    ).view;
    const tournament = (
      await peers.host.must("tournament:create", { title: "Cup", format: "race" })
    ).tournament.code;
    const values = {
      ...{
        room,
        tournament,
        cells: [{ row: 0, col: 0 }],
        text: "Hi",
        preset: "classic",
        title: "Cup",
      },
      ...{
        format: "race",
        key: "x",
        entrant: 1,
        open: true,
        random: true,
        kind: "name",
        block: "x",
        seat: 1,
      },
    };
    const known = command === "fire" ? ["room", "cells"] : Object.keys(schema.shape);
    const unwanted = ["report", "block", "blocks"].includes(command)
      ? ["tournament", "entrant"]
      : [];
    const fields = Object.fromEntries(
      Object.entries(values).filter(([name]) => known.includes(name) && !unwanted.includes(name)),
    );
    const letIn = [];
    for (const role of EVERYONE) {
      const reply = await peers[role].send(command, fields);
      expect(reply.error?.code, `${command} as ${role}`).not.toBe("bad-request");
      if (!isTurnedAway(reply)) letIn.push(role);
    }
    expect(letIn, command).toEqual(COMMAND_RULES[command]);
    await peers.player.send("leave", { room });
    for (const peer of Object.values(peers)) {
      for (const { tournament: view } of peer.received.splice(0)) {
        if (view?.code) await peer.send("tournament:unwatch", { tournament: view.code });
      }
    }
  }
});

test("the console's files go to a moderator alone, and the role ends the moment it is taken away", async () => {
  const { url, people, database } = await startWithRoles();
  const fetchAs = (role, path, headers = {}) =>
    fetch(url + path, { headers: { cookie: people[role].cookie(), ...headers } });
  const [script] = /\/admin\/assets\/[\w-]+\.js/.exec(
    await (await fetchAs("moderator", "/admin")).text(),
  );
  for (const path of ["/admin", "/admin/index.html", script]) {
    const statuses = await Promise.all(
      EVERYONE.map(async (role) => (await fetchAs(role, path)).status),
    );
    expect(statuses, path).toEqual([401, 401, 403, 403, 200]);
  }
  for (const path of [
    script.replace("admin", "%61dmin"),
    `/${script}`,
    script.replace("/admin", ""),
  ]) {
    expect((await fetchAs("player", path)).status, path).toBe(404);
  }
  const elsewhere = { origin: "https://other.example" };
  expect(
    (await people.moderator.post("/admin/bans", { name: "Ada", reason: "x" }, elsewhere)).status,
  ).toBe(401);

  await database.deleteFrom("moderators").execute();
  expect((await fetchAs("moderator", script)).status).toBe(403);
  expect((await people.moderator.get("/admin/reports")).status).toBe(403);
});
