/** What every store promises the lobby. */
import { expect, onTestFinished, test } from "vitest";

const HOUR_MS = 3_600_000;
const ticket = (player, id = player, queue = "classic") => ({ id, player, name: ']"', queue });

export function lobbyContract(backend) {
  async function openStore() {
    const store = await backend.fresh()();
    onTestFinished(() => store.close());
    return store;
  }

  test("tickets that avoid each other are not paired, and keep nobody else apart", async () => {
    const { tickets } = await openStore();
    const a = { ...ticket("a"), name: '\ud800,"name":', avoids: ["b", "c"] };
    for (const each of [ticket("b"), a, ticket("c")])
      expect(await tickets.step("enter", each)).toBe("waiting");
    expect(await tickets.step("renew", ticket("b"))).toEqual({ match: [ticket("c"), ticket("b")] });
    expect(await tickets.step("renew", a)).toBe("waiting");
    expect(await tickets.step("enter", ticket("d"))).toEqual({ match: [a, ticket("d")] });
  });

  test("listings are paged in order, until they are removed or run out", async () => {
    const { listings } = await openStore();
    for (const at of ["c", "a", "d", "b"]) await listings.put(at, `old ${at}`, HOUR_MS);
    await listings.put("b", "new b", HOUR_MS);
    await listings.put("c", null, HOUR_MS);
    await listings.put("e", "brief", 20);

    expect(await listings.page("", 2)).toEqual([
      ["a", "old a"],
      ["b", "new b"],
    ]);
    await expect.poll(() => listings.page("b", 5)).toEqual([["d", "old d"]]);
  });

  test("two tickets of a queue are paired once, and both players learn of it", async () => {
    const { step } = (await openStore()).tickets;
    const [ann, bo] = [ticket("ann"), ticket("bo")];
    const matched = { match: [ann, bo] };
    expect(await step("enter", ann)).toBe("waiting");
    expect(await step("enter", ticket("cy", "cy", "salvo"))).toBe("waiting");
    expect(await step("enter", bo)).toEqual(matched);
    expect(await step("enter", ticket("di"))).toBe("waiting");

    for (const again of ["renew", "enter", "abandon", "withdraw"]) {
      expect(await step(again, ann)).toEqual(matched);
    }
    expect(await step("enter", ticket("ann", "later", "sea-battle"))).toBe("waiting");
  });

  test("a player has one ticket, the latest", async () => {
    const { step } = (await openStore()).tickets;
    const [first, second, third] = [
      ticket("ann", "1"),
      ticket("ann", "2"),
      ticket("ann", "3", "salvo"),
    ];
    for (const each of [first, second, third]) expect(await step("enter", each)).toBe("waiting");
    await step("abandon", second);
    expect(await step("renew", first)).toBe("waiting");

    expect(await step("enter", ticket("bo"))).toBe("waiting");
    const cy = ticket("cy", "cy", "salvo");
    expect(await step("enter", cy)).toEqual({ match: [third, cy] });
  });

  test.each(["abandon", "withdraw"])("nobody is paired with a ticket after %s", async (end) => {
    const { step } = (await openStore()).tickets;
    await step("enter", ticket("ann"));
    await step(end, ticket("ann"));
    expect(await step("enter", ticket("bo"))).toBe("waiting");
  });

  test("a ticket that was withdrawn elsewhere is not renewed", async () => {
    const { step } = (await openStore()).tickets;
    await step("enter", ticket("ann"));
    await step("withdraw", ticket("ann", ""));
    expect(await step("renew", ticket("ann"))).toBe("withdrawn");
  });
}
