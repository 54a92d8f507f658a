/** Signs this browser out. */
import { requestJson } from "../../sdk/http.ts";
import { BattleshipError } from "../../sdk/index.ts";
import { setAccount } from "./account.ts";

/** Throws if the server cannot be told, because only it can end the cookie. */
export async function signOut(): Promise<void> {
  const ended = await requestJson("/api/sessions/current", { method: "DELETE" });
  if (!ended.ok && ended.error.code !== "not-signed-in") throw new BattleshipError(ended.error);
  setAccount(null, "/");
}
