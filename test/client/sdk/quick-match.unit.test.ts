/** Cancelling a quick match settles only when its outcome is certain. */
import { expect, test } from "vitest";
import { refuse } from "../../../shared/core/result.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { startSlowLink } from "../../support/slow-link.ts";
import { newClient, ROOM, startScriptedServer, untilStatus, viewReply } from "./clients.ts";

function search(client) {
  const controller = new AbortController();
  const outcome = client.quickMatch({ preset: "classic", signal: controller.signal });
  const state = { outcome, isSettled: false, cancel: () => controller.abort() };
  outcome.then(
    () => (state.isSettled = true),
    () => undefined,
  );
  return state;
}

/** Ann's ticket is on the server, and her link is dead. */
async function searchOnDeadLink() {
  const node = await startLocalNode();
  const link = await startSlowLink(node.port);
  const [ann, bo] = [newClient(link.url), newClient(node.url)];
  const annSearch = search(ann);
  await ann.create();
  link.freeze();
  return { link, ann, bo, annSearch };
}

test("a match that was made while the link was dead is given to the player who cancelled", async () => {
  const { link, ann, bo, annSearch } = await searchOnDeadLink();
  await untilStatus(ann, "offline");
  annSearch.cancel();
  const { code } = await bo.quickMatch({ preset: "classic" });
  expect(annSearch.isSettled).toBe(false);

  link.cut();
  link.thaw();
  expect((await annSearch.outcome).code).toBe(code);
});

test("a cancel on a dead link is null once the server knows, and no match follows", async () => {
  const { link, bo, annSearch } = await searchOnDeadLink();
  annSearch.cancel();
  await bo.create();
  expect(annSearch.isSettled).toBe(false);
  link.cut();
  link.thaw();
  expect(await annSearch.outcome).toBeNull();

  const boSearch = search(bo);
  await bo.create();
  boSearch.cancel();
  expect(await boSearch.outcome).toBeNull();
});

test("a search that was never sent is cancelled with no connection", async () => {
  const link = await startSlowLink((await startLocalNode()).port);
  link.freeze();
  const { cancel, outcome } = search(newClient(link.url));
  cancel();
  expect(await outcome).toBeNull();
});

test("a search that is cancelled just after a match does not give that match", async () => {
  const node = await startLocalNode();
  const link = await startSlowLink(node.port);
  const [ann, bo] = [newClient(link.url), newClient(node.url)];
  await Promise.all([ann, bo].map((client) => search(client).outcome));

  const unsent = search(bo);
  unsent.cancel();
  expect(await unsent.outcome).toBeNull();

  link.freeze();
  const lost = search(ann);
  await new Promise(setImmediate);
  lost.cancel();
  link.cut();
  link.thaw();
  expect(await lost.outcome).toBeNull();
});

test("a search that follows a cancelled one at once is not withdrawn in its place", async () => {
  const { link, ann, bo, annSearch } = await searchOnDeadLink();
  annSearch.cancel();
  const second = search(ann);
  link.cut();
  link.thaw();
  await annSearch.outcome;
  const rooms = await Promise.all([second.outcome, search(bo).outcome]);
  expect(rooms[0].code).toBe(rooms[1].code);
});

test("release 1, which refuses a ticket, is asked again, and its earlier match is ignored", async () => {
  const matches = [ROOM];
  const { url, commands, count } = await startScriptedServer((name, { ticket }, reply) => {
    if (name === "queue") reply({ ok: true, room: matches.pop() });
    else if (name === "join") reply(viewReply());
    else if (ticket) reply(refuse("bad-request", undefined, { field: "ticket" }));
    else reply({ ok: true, room: ROOM });
  });
  const client = newClient(url);
  await search(client).outcome;
  const { cancel, outcome } = search(client);
  await expect.poll(() => count("queue")).toBe(2);
  cancel();

  expect(await outcome).toBeNull();
  expect(commands.slice(3).map(({ ticket }) => ticket)).toEqual([commands[2].id, undefined]);
});
