/** The browser's part in making and using passkeys. */
import {
  browserSupportsWebAuthn,
  startAuthentication,
  startRegistration,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
} from "@simplewebauthn/browser";
import type { Account } from "../../../../shared/protocol/accounts.ts";
import { setAccount } from "../../state/account.ts";
import { call } from "./call.ts";

/** A passkey belongs to a host name, so browsers make none for an IP address. */
export function canUsePasskeys(): boolean {
  const { protocol, hostname } = location;
  const isNamed = protocol === "https:" ? !/^[\d.]+$|:/.test(hostname) : hostname === "localhost";
  return isNamed && browserSupportsWebAuthn();
}

/** False if the device made none: the player cancelled, or it already has one. */
export async function addPasskey(password: string): Promise<boolean> {
  const { options } = await call<{ options: PublicKeyCredentialCreationOptionsJSON }>(
    "POST",
    "/passkeys/options",
    { password },
  );
  const response = await startRegistration({ optionsJSON: options }).catch(() => null);
  if (response) await call("POST", "/passkeys", { response });
  return response !== null;
}

/**
 * Does nothing if the player chooses no passkey. With `autofill`, the name field offers them in
 * place of a dialog, unless that signal has aborted by the time the server answers.
 */
export async function signInWithPasskey(autofill?: AbortSignal): Promise<void> {
  const asked = call<{ options: PublicKeyCredentialRequestOptionsJSON }>(
    "POST",
    "/sessions/passkey-options",
  );
  // Nobody has asked for anything yet, so there is no failure to report.
  const given = await (autofill ? asked.catch(() => null) : asked);
  if (!given || autofill?.aborted) return;
  const response = await startAuthentication({
    optionsJSON: given.options,
    useBrowserAutofill: Boolean(autofill),
  }).catch(() => null);
  if (!response) return;
  setAccount((await call<{ account: Account }>("POST", "/sessions/passkey", { response })).account);
}
