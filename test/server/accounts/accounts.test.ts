import { expect, test } from "vitest";
import { onEachEngine, PASSWORD, signUp, startService, visitor } from "../../support/accounts.ts";
import { connectPeer } from "../../support/peer.ts";

const bearer = (token) => ({ authorization: `Bearer ${token}` });
const withToken = (url, token) => connectPeer(url, { secret: null, auth: { token } });

onEachEngine((newDatabase) => {
  test("signing up signs in, and no secret is stored as it was given", async () => {
    const { url, database } = await startService(newDatabase());
    const ada = visitor(url, {
      "user-agent": "Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0",
    });
    const made = await ada.post("/accounts", { name: " Ada ", password: PASSWORD });
    expect(made).toMatchObject({ status: 201, account: { name: "Ada", bot: false } });
    expect(made.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/);
    expect((await ada.get("/me")).account).toEqual(made.account);
    expect((await ada.get("/sessions")).sessions).toMatchObject([
      { label: "Firefox, Android", current: true },
    ]);
    const { token } = await ada.post("/tokens", { label: "bot" });
    const stored = JSON.stringify([
      await database.selectFrom("accounts").selectAll().execute(),
      await database.selectFrom("credentials").selectAll().execute(),
    ]);
    for (const secret of [PASSWORD, made.recoveryCode, token, ada.cookie().split("=")[1]]) {
      expect(stored).not.toContain(secret);
    }
    const other = visitor(url);
    expect(await other.post("/sessions", { name: "Ada", password: "wrong" })).toMatchObject({
      status: 401,
      code: "wrong-password",
    });
    expect((await other.post("/sessions", { name: "a\0", password: "x" })).status).toBe(401);
    expect((await other.post("/sessions", { name: "ADA", password: PASSWORD })).status).toBe(200);
  });

  test("of look-alike names that are asked for at once, on two nodes, one is given", async () => {
    const { urls } = await startService(newDatabase(), { nodes: 2 });
    const names = ["Ian", "lan", "IAN", "Iаn"];
    const replies = await Promise.all(
      names.map((name, index) =>
        visitor(urls[index % 2]).post("/accounts", { name, password: PASSWORD }),
      ),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409]);
  });

  test("a sign-out or a revocation closes its sockets on every node, and no others", async () => {
    const { urls, nodes } = await startService(newDatabase(), { nodes: 2 });
    const ada = await signUp(urls[0]);
    const { id, token } = await ada.post("/tokens", { label: "bot" });
    const [page, program] = [await ada.connect(urls[1]), await withToken(urls[1], token)];
    expect((await program.must("create", { name: "x" })).view.seats[0]).toMatchObject({
      name: ada.name,
      account: "person",
    });

    expect((await ada.delete(`/tokens/${id}`)).status).toBe(200);
    await program.next("signed-out");
    expect(await program.closed).toBe("io server disconnect");
    await expect(withToken(urls[0], token)).rejects.toMatchObject({
      data: { code: "not-signed-in" },
    });
    expect(await page.codeOf("ping", {})).toBe("ok");

    // Even if the hint is lost.
    nodes[0].store.hints.publish = () => undefined;
    const cookie = ada.cookie();
    await ada.delete("/sessions/current");
    expect(ada.cookie()).toBe("");
    await page.closed;
    expect((await visitor(urls[1]).get("/me", { cookie })).code).toBe("not-signed-in");
  });

  test("a new password ends the other sign-ins, and a recovery ends everything, once", async () => {
    const { url } = await startService(newDatabase());
    const [ada, phone, rescuer] = [await signUp(url, "Ada"), visitor(url), visitor(url)];
    await phone.post("/sessions", { name: "Ada", password: PASSWORD });
    const { token } = await ada.post("/tokens", { label: "bot" });
    const statuses = async () =>
      [await ada.get("/me"), await phone.get("/me"), await rescuer.get("/me", bearer(token))].map(
        ({ status }) => status,
      );

    const newPassword = "crème brûlée";
    expect((await ada.put("/me/password", { password: "wrong", newPassword })).status).toBe(401);
    expect((await ada.put("/me/password", { password: PASSWORD, newPassword })).status).toBe(200);
    expect(await statuses()).toEqual([200, 401, 200]);
    const login = { name: "Ada", password: newPassword.normalize("NFD") };
    expect((await phone.post("/sessions", login)).status).toBe(200);

    const recovery = {
      name: "ada",
      password: "another one",
      recoveryCode: ada.recoveryCode.toLowerCase().replaceAll("-", " "),
    };
    const recovered = await rescuer.post("/recoveries", recovery);
    expect(recovered.recoveryCode).toMatch(/^(\w{4}-){5}\w{4}$/);
    expect(await statuses()).toEqual([401, 401, 401]);
    expect((await rescuer.get("/me")).status).toBe(200);
    expect((await ada.post("/recoveries", recovery)).status).toBe(401);
  });

  test("no other site acts with the cookie, even one that may connect", async () => {
    const origin = "https://friend.example";
    const { url } = await startService(newDatabase(), { allowedOrigins: [origin] });
    const ada = await signUp(url);
    const { token } = await ada.post("/tokens", { label: "bot" });
    for (const headers of [{ origin }, { origin: "null" }, { "sec-fetch-site": "same-site" }]) {
      expect((await ada.post("/tokens", { label: "stolen" }, headers)).status).toBe(401);
      expect(
        (await ada.post("/sessions", { name: ada.name, password: PASSWORD }, headers)).status,
      ).toBe(403);
    }
    expect(await (await ada.connect(url, { origin })).codeOf("create", {})).toBe("no-secret");
    expect(await (await ada.connect(url, { origin: url })).codeOf("create", {})).toBe("ok");
    expect((await visitor(url).get("/me", { origin, ...bearer(token) })).status).toBe(200);

    const guest = await connectPeer(url, { extraHeaders: { cookie: ada.cookie() } });
    const { view } = await guest.must("create", { name: ada.name });
    expect(view.seats[0]).toMatchObject({ name: ada.name, account: null });
  });

  test("following shows who is online", async () => {
    const { urls } = await startService(newDatabase(), { nodes: 2 });
    const [ada, bob] = [await signUp(urls[0], "Ada"), await signUp(urls[1], "Bob")];
    const followed = async () => (await ada.get("/me/following")).players;
    expect((await ada.put("/me/following/nobody")).code).toBe("not-found");
    expect((await ada.put("/me/following/ada")).code).toBe("not-allowed");
    await ada.put("/me/following/bob");
    expect(await followed()).toEqual([{ name: "Bob", bot: false, online: false }]);
    await bob.connect();
    await expect.poll(followed).toMatchObject([{ online: true }]);
    expect(await ada.get("/players/Bob")).toMatchObject({ followed: true, online: true });
    await ada.delete("/me/following/Bob");
    expect(await followed()).toEqual([]);
  });
});
