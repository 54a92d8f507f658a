import { expect, onTestFinished, test, vi } from "vitest";
import {
  FLEET,
  historyOf,
  onEachEngine,
  signUp,
  startDuel,
  startService,
  visitor,
} from "../../support/accounts.ts";
import { connectPeer } from "../../support/peer.ts";
import { startPushService } from "./push-service.ts";

const DAY_MS = 86_400_000;
const slow = (days) => ({ rules: { preset: "classic", turnSeconds: (days * DAY_MS) / 1000 } });

/** Moves the wall clock forward. Timers run as they do. */
function skip(ms) {
  const now = Date.now.getMockImplementation?.() ?? Date.now;
  const mock = vi.spyOn(Date, "now").mockImplementation(() => now() + ms);
  onTestFinished(() => mock.mockRestore());
}

onEachEngine((newDatabase) => {
  async function withPush() {
    const push = await startPushService();
    const service = await startService(newDatabase(), { nodes: 2, pushServices: [push.origin] });
    const dueJobs = service.database.selectFrom("jobs").select("kind");
    return {
      ...service,
      async subscribe(person, { secrets = undefined, answers = [] } = {}) {
        const browser = push.newBrowser(answers);
        const reply = await person.put("/push/subscription", {
          subscription: browser.subscription,
          secrets,
        });
        expect(reply.status).toBe(200);
        return browser;
      },
      jobsDone: () =>
        expect.poll(() => dueJobs.where("dueAt", "<=", Date.now()).execute()).toEqual([]),
    };
  }

  /** Leaves, and waits until the opponent's node knows. */
  async function leave(peer, room, opponent) {
    await peer.must("leave", { room });
    await opponent.next(
      "presence",
      ({ online }) => online.includes(false),
      opponent.received.length,
    );
  }

  test("a guests' slow game warns once and ends on time, with nobody there and every node restarted", async () => {
    const { nodes, urls, start, subscribe, jobsDone, data } = await withPush();
    const [ann, ben] = await Promise.all(urls.map((url) => connectPeer(url)));
    const { room } = await startDuel(ann, ben, { ...slow(14), name: "Ann" });
    const phone = await subscribe(visitor(urls[0]), { secrets: [ben.secret] });
    await leave(ben, room, ann);
    await ann.must("fire", { room, cells: [{ row: 9, col: 9 }] });
    const { deadline } = await ann.next("miss");
    expect((await ann.send("claim", { room })).error.code).toBe("not-allowed");
    expect(await ben.next("notice")).toMatchObject({ kind: "your-turn", room, name: "Ann" });
    await expect.poll(phone.delivered).toEqual([{ kind: "your-turn", room, name: "Ann" }]);
    await jobsDone();

    await Promise.all(nodes.map((node) => node.close()));
    skip(13.5 * DAY_MS);
    const restarted = await Promise.all([start(), start()]);
    await expect.poll(phone.delivered).toHaveLength(2);
    await jobsDone();
    const browser = visitor(restarted[0].url);
    expect(await browser.get(`/rooms/${room}`)).toMatchObject({ phase: "firing", deadline });
    expect(phone.requests[1].signer).toBe((await browser.get("/push")).publicKey);

    await Promise.all(restarted.map((node) => node.close()));
    skip(0.5 * DAY_MS);
    const { url } = await start();
    await expect.poll(() => data.logs.get(room).at(-1)).toMatch(/timeout/);
    expect(await visitor(url).get(`/rooms/${room}`)).toMatchObject({
      winner: 0,
      reason: "timeout",
    });
    expect(phone.delivered().map(({ kind }) => kind)).toEqual(["your-turn", "time-low"]);
    expect(JSON.stringify(phone.requests.map(({ headers }) => headers))).not.toContain(room);
  });

  test("a slow invitation outlasts a day, and its 42-day placing clock neither overflows nor restarts", async () => {
    const { url, nodes, start } = await withPush();
    const warnings = vi.spyOn(process, "emitWarning");
    const ada = await signUp(url);
    const { room } = (await (await ada.connect()).must("create", slow(14))).view;
    skip(10 * DAY_MS);
    const { view } = await (await connectPeer(url)).must("join", { room });
    expect(Math.round((view.deadline - view.now) / DAY_MS)).toBe(42);
    await Promise.all(nodes.map((node) => node.close()));
    skip(42 * DAY_MS);
    const { url: at } = await start();
    const history = { name: ada.name, get: (path) => ada.get(path, { at }) };
    expect(await historyOf(history, 1)).toMatchObject([{ room, reason: "aborted" }]);
    expect(warnings).not.toHaveBeenCalled();
  });

  test("a joining and a rematch are pushed to who is away, and nothing to who is looking", async () => {
    const { urls, subscribe, jobsDone } = await withPush();
    const [ada, bob] = [await signUp(urls[0], "Ada"), await signUp(urls[0], "Bob")];
    const [adas, bobs] = [await subscribe(ada), await subscribe(bob)];
    const [a, b] = [await ada.connect(), await bob.connect()];
    const { room } = (await a.must("create", slow(1))).view;
    await a.must("leave", { room });
    await b.must("join", { room });
    await expect.poll(adas.delivered).toEqual([{ kind: "joined", room, name: "Bob" }]);
    await a.must("join", { room });
    for (const peer of [a, b]) await peer.must("place", { room, ships: FLEET });
    for (const peer of [a, b]) await peer.must("fire", { room, cells: [{ row: 9, col: 9 }] });
    await b.must("resign", { room });
    await jobsDone();
    await a.must("leave", { room });
    await b.must("rematch", { room });
    await expect.poll(adas.delivered).toMatchObject([{ kind: "joined" }, { kind: "rematch" }]);
    expect(bobs.requests).toEqual([]);
  });

  test("429 is retried, 410 and signing out end a subscription, and a redirect is not followed", async () => {
    const { url, subscribe, jobsDone, database } = await withPush();
    const [ada, bob] = [await signUp(url, "Ada"), await signUp(url, "Bob")];
    const busy = await subscribe(bob, { answers: [[429, { "retry-after": "1" }]] });
    const gone = await subscribe(bob, { answers: [[410]] });
    const moved = await subscribe(bob, {
      answers: [[307, { location: busy.subscription.endpoint }]],
    });
    const a = await ada.connect();
    for (const count of [1, 2]) {
      await a.must("create", { challenge: "Bob" });
      await expect.poll(busy.delivered).toHaveLength(count);
    }
    await jobsDone();
    const statuses = [busy, gone, moved].map(({ requests }) =>
      requests.map(({ status }) => status),
    );
    expect(statuses).toEqual([[429, 201, 201], [410], [307, 201]]);

    const causeOf = async (change) =>
      (await bob.put("/push/subscription", { subscription: { ...busy.subscription, ...change } }))
        .error.details;
    expect(await causeOf({ endpoint: `${url}/healthz` })).toMatchObject({
      cause: "unknown-push-service",
    });
    expect(await causeOf({ keys: { p256dh: "AAAA", auth: "AAAA" } })).toEqual({ field: "keys" });
    await bob.delete("/sessions/current");
    expect(await database.selectFrom("pushSubscriptions").selectAll().execute()).toEqual([]);
  });
});
