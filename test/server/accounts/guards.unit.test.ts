import { describe, expect, test } from "vitest";
import { isReserved, lookAlikeKeysOf, nameKeyOf } from "../../../server/accounts/names.ts";
import { PasswordHasher } from "../../../server/accounts/password-hasher.ts";
import { AccountLimits } from "../../../server/limits/account-limits.ts";
import { isAllowedEndpoint } from "../../../server/notifications/push-subscriptions.ts";
import { checkAccountName } from "../../../shared/protocol/accounts.ts";

describe("names", () => {
  const collide = (a, b) =>
    nameKeyOf(a) === nameKeyOf(b) ||
    lookAlikeKeysOf(a).some((key) => lookAlikeKeysOf(b).includes(key));

  test.each([
    ["Ada", "aDA"],
    ["Ada", "Аdа"],
    ["Ian", "lan"],
    ["Paul", "Pau1"],
    ["BOB", "B0B"],
    ["Tom", "Torn"],
    ["Bor", "Вог"],
    ["Zoë", "Zoe\u0308"],
    ["Ada", "Ａｄａ"],
    ["Straße", "STRASSE"],
    ["Вера", "вера"],
    ["Ada", "𝐀da"],
  ])("%s and %s cannot both be had", (a, b) => expect(collide(a, b)).toBe(true));

  test.each([
    ["Ada", "Ida"],
    ["Ann", "Anna"],
    ["player2", "player3"],
    ["小明", "小红"],
    ["Ben", "Bev"],
  ])("%s and %s can", (a, b) => expect(collide(a, b)).toBe(false));

  test.each(["Jo", "Ann Lee", "a_b-c.d", "小明", "محمد", "हिन्दी", "x".repeat(24)])(
    "%s is a name",
    (name) => {
      expect(checkAccountName(name).ok).toBe(true);
    },
  );

  test.each([
    "",
    "a",
    "x".repeat(25),
    "a  b",
    "..",
    "a/b",
    "<b>",
    "=1+1",
    "ab\0",
    "a\u200bb",
    "a\u3164",
    "a\u202eb",
    "ab\ufe0f",
    "ab" + "\u0489".repeat(9),
  ])("%j is not", (name) => expect(checkAccountName(name).error.details.cause).toBe("bad-name"));

  test("nobody can be the operator", () => {
    expect(["ADMIN", "Аdmin", "Ada"].map(isReserved)).toEqual([true, true, false]);
  });
});

describe("wrong passwords", () => {
  const guessesUntilRefused = (limits, address, name) => {
    let count = 0;
    while (count < 5000 && !limits.chargeGuess(address, name)) count++;
    return count;
  };

  test("are limited for a name at an address, and lock out neither its owner nor the address", () => {
    const limits = new AccountLimits(true);
    expect(guessesUntilRefused(limits, "stranger", "ada")).toBe(10);
    expect(limits.chargeGuess("stranger", "ada").error.details.retryAfterMs).toBeGreaterThan(0);
    expect(limits.chargeGuess("stranger", "bob")).toBeNull();
    expect(limits.chargeGuess("home", "ada")).toBeNull();
  });

  test("from many addresses leave each only one, and the owner can always sign in", () => {
    const limits = new AccountLimits(true);
    for (let address = 0; address < 10; address++) guessesUntilRefused(limits, `${address}`, "ada");
    expect(guessesUntilRefused(limits, "another", "ada")).toBe(1);
    for (let signIn = 0; signIn < 100; signIn++) {
      expect(limits.chargeGuess("home", "ada")).toBeNull();
      limits.refundGuess("home", "ada");
    }
  });

  test("and sign-ups leave room for a class of 300", () => {
    const limits = new AccountLimits(true);
    for (let pupil = 0; pupil < 300; pupil++) {
      const refusals = [
        limits.chargeSignUp("school"),
        ...[1, 2, 3].map(() => limits.chargeGuess("school", `${pupil}`)),
      ];
      expect(refusals).toEqual([null, null, null, null]);
    }
  });
});

test("the queue of hashes is bounded, and a stranger does not wait for all of another address's", async () => {
  const hasher = new PasswordHasher({ total: 6, perAddress: 5 });
  const finished = [];
  const hash = async (address) =>
    finished.push((await hasher.hash(address, "password")).error?.code ?? address);
  await Promise.all([..."aaaaaabc"].map(hash));
  expect(finished.slice(0, 2)).toEqual(["rate-limited", "rate-limited"]);
  expect(finished.indexOf("b")).toBeLessThan(finished.lastIndexOf("a"));
});

test.each([
  ["https://fcm.googleapis.com/fcm/send/x", true],
  ["https://updates.push.services.mozilla.com/wpush/v2/x", true],
  ["https://web.push.apple.com/x", true],
  ["https://wns2-par02p.notify.windows.com/w/?token=x", true],
  ["http://127.0.0.1:9/named", true],
  ["http://127.0.0.1:10/", false],
  ["http://fcm.googleapis.com/x", false],
  ["https://fcm.googleapis.com:8443/x", false],
  ["https://fcm.googleapis.com.example.com/x", false],
  ["https://fcm.googleapis.com@example.com/x", false],
  ["https://notpush.apple.com/x", false],
  ["blob:https://fcm.googleapis.com/x", false],
  ["nonsense", false],
])("the push endpoint %s is allowed: %s", (endpoint, isAllowed) => {
  expect(isAllowedEndpoint(endpoint, ["http://127.0.0.1:9"])).toBe(isAllowed);
});
