import { expect, test } from "vitest";
import { readRoomPath } from "../../../shared/protocol/room-link.ts";
import { sharedOrigin } from "../../../shared/protocol/shared-origin.ts";
import { pathOfLink, readRoomLink } from "../../../shared/protocol/typed-link.ts";

test.each([
  ["/r/abcd-2345/", { code: "ABCD2345", isForSpectators: false }],
  ["/r/ABCD%202345/watch", { code: "ABCD2345", isForSpectators: true }],
  ["/", null],
  ["/r/ABCD", null],
  ["/r/ABCD2345/more", null],
  ["/r/%E0%A4%A", null],
])("the path %s is read as %j", (path, room) => {
  expect(readRoomPath(path)).toEqual(room);
});

test.each([
  [" abcd 2345 ", "/r/ABCD2345"],
  ["http://example.com/r/ABCD2345/watch?from=chat", "/r/ABCD2345/watch"],
  ["http://example.com/r/ABCD2345/watch#seat=a", "/r/ABCD2345/watch"],
  ["http://example.com/r/ABCD2345#seat=a-b_C", "/r/ABCD2345#seat=a-b_C"],
  ["http://example.com/r/ABCD2345#seat=", "/r/ABCD2345#seat="],
  ["http://example.com/r/ABCD2345.", "/r/ABCD2345"],
  ["Join me (http://example.com/r/ABCD2345), see you there!", "/r/ABCD2345"],
  ["<http://example.com/r/ABCD2345/watch>. Then", "/r/ABCD2345/watch"],
  ["http://example.com/r/ABCD2345 watch this", "/r/ABCD2345"],
  ["http://example.com/r/ABCD 2345", "/r/ABCD2345"],
  ["[game](http://example.com/r/ABCD2345#seat=a-b_C).", "/r/ABCD2345#seat=a-b_C"],
  ["http://example.com/r/ABCD2345で遊ぼう", "/r/ABCD2345"],
  ["“abcd-2345”.", "/r/ABCD2345"],
  ["whatever, next week: ABCD 2345!", "/r/ABCD2345"],
  ["the code is abcd2345, whatever", "/r/ABCD2345"],
  ["see you next week, whatever", null],
  ["ABCD2345 or WXYZ6789", null],
  ["http://example.com/r/ABCD23456", null],
  ["http://example.com/r/ABCD234.", null],
  ["ABCD234O", null],
  ["", null],
])("the entry '%s' leads to %s", (entry, path) => {
  const link = readRoomLink(entry);
  expect(link && pathOfLink(link)).toBe(path);
});

const [LOCAL, LAN, SITE] = [
  "http://localhost:3000",
  "http://192.168.1.5:3000",
  "https://a.example",
];

test.each([
  [LOCAL, { publicUrl: `${SITE}/`, lanUrl: LAN }, SITE, "anyone"],
  [SITE, { publicUrl: null, lanUrl: LAN }, SITE, "anyone"],
  [LOCAL, { publicUrl: null, lanUrl: LAN }, LAN, "same-network"],
  [LOCAL, { publicUrl: "no address", lanUrl: null }, LOCAL, "this-computer"],
  ["http://[::1]:3000", null, "http://[::1]:3000", "this-computer"],
])("a server at %s that says %j is shared as %s", (reached, server, origin, reach) => {
  expect(sharedOrigin(reached, server)).toEqual({ origin, reach });
});
