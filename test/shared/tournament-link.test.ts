/** A tournament's links, as they are written and as people paste them. */
import { expect, test } from "vitest";
import { readTournamentLink, tournamentPath } from "../../shared/protocol/tournament-link.ts";

const code = "ABCD2345";

test.each([null, "a-Key_9"])("a link is read back with its host's key: %s", (hostKey) => {
  expect(readTournamentLink(tournamentPath(code, hostKey))).toEqual({ code, hostKey });
});

test.each(["Join (http://elsewhere.test/t/abcd-2345)!", "/t/ABCD2345/screen", "/t/ABCD2345?x=1"])(
  "the code is found in %s",
  (entry) => expect(readTournamentLink(entry)).toEqual({ code, hostKey: null }),
);

test.each(["ABCD2345", "/r/ABCD2345", "/t/ABCD23456", "/t/"])(
  "%s is no tournament's link",
  (entry) => {
    expect(readTournamentLink(entry)).toBeNull();
  },
);
