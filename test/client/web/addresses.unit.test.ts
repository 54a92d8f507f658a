import { expect, test } from "vitest";
import { pathOfEntry, readRoute } from "../../../client/web/state/routes.ts";
import { shareAddress } from "../../../client/web/pages/room/share-address.ts";

test.each([
  ["/", { page: "home" }],
  ["/r/abcd-2345/", { page: "room", code: "ABCD2345" }],
  ["/r/ABCD2345/watch", { page: "watch", code: "ABCD2345" }],
  ["/r/ABCD", { page: "unknown" }],
  ["/r/%E0%A4%A", { page: "unknown" }],
])("the path %s is read", (path, route) => {
  expect(readRoute(path)).toEqual(route);
});

test.each([
  [" abcd 2345 ", "/r/ABCD2345"],
  ["http://example.com/r/ABCD2345/watch?from=chat", "/r/ABCD2345/watch"],
  ["http://example.com/r/ABCD2345#seat=a-b_C", "/r/ABCD2345#seat=a-b_C"],
  ["ABCD234O", null],
  ["", null],
])("the entry '%s' leads to %s", (entry, path) => {
  expect(pathOfEntry(entry)).toBe(path);
});

test("a shared link has the address that a friend can reach", () => {
  const [local, lanUrl] = ["http://localhost:3000", "http://192.168.1.5:3000"];
  const site = "https://example.com";
  const atHome = { publicUrl: null, lanUrl };
  expect(shareAddress(local, { publicUrl: `${site}/`, lanUrl }).origin).toBe(site);
  expect(shareAddress(site, atHome)).toEqual({ origin: site, caveat: null });
  expect(shareAddress(local, atHome)).toEqual({ origin: lanUrl, caveat: "same network only" });
  expect(shareAddress(local, null)).toEqual({ origin: local, caveat: "this computer only" });
});
