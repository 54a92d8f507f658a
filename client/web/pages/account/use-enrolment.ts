/** Signing up and recovering: each signs in, and gives a recovery code that is shown once. */
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Account } from "../../../../shared/protocol/accounts.ts";
import { setAccount } from "../../state/account.ts";
import { call, isRefusal } from "./call.ts";

interface Login {
  name: string;
  password: string;
}

interface Enrolled {
  account: Account;
  recoveryCode: string;
}

interface Enrolment {
  /** Null before it is given, and once it is dismissed. */
  code: string | null;
  dismiss: () => void;
  send: (path: "/accounts" | "/recoveries", login: Login, more: object) => Promise<void>;
}

export function useEnrolment(): Enrolment {
  const code = useSignal<string | null>(null);
  const mayHaveActed = useRef(false);

  async function send(path: string, login: Login, more: object): Promise<void> {
    const enrolled = await call<Enrolled>("POST", path, { ...login, ...more }).catch(
      (error: unknown) => {
        mayHaveActed.current ||= isRefusal(error, "unavailable");
        // An attempt whose reply was lost has taken the name, or has used the code up.
        if (!mayHaveActed.current || !isRefusal(error, "name-taken", "wrong-password")) throw error;
        return catchUp(login).catch((failure: unknown) => {
          throw isRefusal(failure, "wrong-password") ? error : failure;
        });
      },
    );
    code.value = enrolled.recoveryCode;
    setAccount(enrolled.account);
  }

  return { code: code.value, dismiss: () => (code.value = null), send };
}

async function catchUp(login: Login): Promise<Enrolled> {
  const { password } = login;
  return {
    ...(await call<Pick<Enrolled, "account">>("POST", "/sessions", login)),
    ...(await call<Pick<Enrolled, "recoveryCode">>("POST", "/me/recovery-code", { password })),
  };
}
