import { expect, test } from "vitest";
import { startServerAndUser } from "./online-shell.ts";

const MARK = "You saw the hidden ships, so the game is marked.";

/** The cells of the ship of 2 on the last board that was drawn. */
function shipIn(output) {
  const rows = [...output.matchAll(/^([1-5]) {2}((?:\S {2}){5})/gm)].slice(-5);
  return rows.flatMap(([, row, cells]) =>
    cells.split("  ").flatMap((mark, col) => (mark === "D" ? "ABCDE"[col] + row : [])),
  );
}

test("a hunter sees the computer's ships in a marked game, and hides from it in the rematch", async () => {
  const { url, user } = await startServerAndUser({ botDelayMs: 0 });
  const hunt = ["--preset", "hunt", "--seat", "1", "--size", "5", "--ships", "2"];
  await user.run(["play", url]);

  const first = await user.run(["play", url, "--opponent", "expert", ...hunt], ["view ships"]);
  expect(first.output).toContain("It is unfinished, and its link resumes it.");
  expect(first.output).toContain("Players: Expert computer, Player 2 (you).");
  expect(first.output).not.toContain("Invite a friend");
  expect(shipIn(first.output.split(MARK)[0])).toEqual([]);
  const ship = shipIn(first.output);
  expect(ship).toHaveLength(2);

  const again = user.startTyping("play", url, "--opponent", "expert", ...hunt);
  await again.waitFor(/Resuming[^]*the game is marked[^]*Your turn/);
  again.type(...ship.map((cell) => `fire ${cell}`));
  await again.waitFor(/Type "rematch" to play again/);
  expect(again.output()).toContain(
    `Misses: 0\nYou sank the fleet in 2 shots, after seeing it.\n${MARK}\nFair play verified`,
  );
  again.type("rematch");
  // Not with --random, after which this computer could finish before the session shows a shot.
  await again.waitFor(/Place ships of 2/);
  again.type("random", "ready");
  await again.waitFor(
    /Expert computer fired at[^]*Hunt 2: Expert computer sank.*\nThe match has no result.*\nFair play verified/,
  );
});
