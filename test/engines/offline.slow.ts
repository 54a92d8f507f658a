/** The service worker, in Firefox and in WebKit. */
import { test } from "vitest";
import { inEachEngine } from "./environment.ts";

inEachEngine((env) => {
  test("after one visit, a game against the computer is played with the server gone", async () => {
    const ann = await env.newUser({ secure: true });
    await ann.open("/");
    await ann.waitUntilCached();
    await env.stopServer();
    await ann.reload();
    await ann.press("Play the computer");
    await ann.press("Ready");
    await ann.sees("Your turn");
    await ann.click({ selector: "[role=gridcell]", name: "E5" });
    await ann.sees("You fired at E5");

    await ann.reload();
    await ann.press("Resign");
    await ann.press("Yes, resign");
    await ann.press("Review");
    await ann.sees(/Accuracy \d+%/i);
  });
});
