/** What the journeys rely on. A driver that missed a page's errors would let them all pass. */
import { expect, test } from "vitest";
import { inEachEngine } from "./environment.ts";

inEachEngine((env) => {
  test("a page's errors and violations of its policy are noticed, after a reload too", async () => {
    env.allowError(/./);
    const user = await env.newUser();
    await user.open("/");
    await user.reload();
    await user.run(() => {
      setTimeout(() => {
        void Promise.reject(new Error("rejected"));
        console.error("logged");
        throw new Error("thrown");
      });
      document.body.append(Object.assign(document.createElement("script"), { text: "0" }));
    });

    for (const text of ["rejected", "logged", "thrown", "Content-Security-Policy"]) {
      await expect.poll(() => user.tab.errors().join()).toContain(text);
    }
  });

  test("a user has the language and the kind of origin that were asked for", async () => {
    const settingsOf = async (user) => {
      await user.open("/");
      return user.run(() => [navigator.language, isSecureContext]);
    };

    expect(await settingsOf(await env.newUser())).toEqual(["en-US", false]);
    const austrian = await env.newUser({ language: "de-AT", secure: true });
    expect(await settingsOf(austrian)).toEqual(["de-AT", true]);
  });
});
