/** `login` and `logout`: swap a password for a token in the identity file, and revoke it again. */
import { LIMITS } from "../../../shared/core/limits.ts";
import { isLocalOrigin } from "../../../shared/protocol/shared-origin.ts";
import { accountApi, BattleshipError, type Account, type View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { Failure } from "../failure.ts";
import { plainText } from "../plain-text.ts";
import { loginCommand, lookUp, readAddress, serverName } from "./address.ts";
import { usageError } from "./flags.ts";
import { openIdentity, serversOf, type Identity } from "./identity.ts";
import { findOwnGame } from "./own-games.ts";
import { Questions } from "./questions.ts";
import { TOKEN_VARIABLE, tokenFromEnvironment } from "./sign-in.ts";
import { withClient } from "./with-client.ts";
import { accountName, counted } from "./wording.ts";

export interface LoginFlags {
  identity: string;
  signUp?: boolean;
  bot?: boolean;
  moveGames?: boolean;
}

const print = (line: string): void => void process.stdout.write(`${line}\n`);
const warn = (line: string): void => void process.stderr.write(`${line}\n`);

export async function login(url: string | undefined, flags: LoginFlags): Promise<void> {
  if (flags.bot && !flags.signUp) throw usageError("--bot marks a new account. Add --sign-up.");
  const { origin } = readAddress(url);
  const identity = await openIdentity(flags.identity, serverName(origin));
  const server = await lookUp(origin).serverInfo();
  if (!server.ok) throw new Failure(`Cannot sign in at ${origin}. ${server.error.message}`);
  if (!server.value.accounts) throw new Failure(`The server at ${origin} has no accounts.`);

  const questions = new Questions();
  try {
    const token =
      (await keptToken(origin, identity, flags)) ??
      (await signIn(origin, identity, flags, questions));
    if (tokenFromEnvironment()) warn(`${TOKEN_VARIABLE} is set, and is used in its place.`);
    await offerGuestGames({ origin, token }, identity, flags, questions);
  } catch (error) {
    throw error instanceof BattleshipError ? new Failure(error.message) : error;
  } finally {
    questions.close();
  }
}

/** The identity's token, if it still works and is all that `--move-games` needs. */
async function keptToken(
  origin: string,
  { token }: Identity,
  flags: LoginFlags,
): Promise<string | null> {
  if (token === null) return null;
  const account = await accountApi(origin, { token }).me().catch(ignoreIfSignedOut);
  if (!account) return null;
  if (flags.moveGames && !flags.signUp) return token;
  const advice = 'Use "battleship logout" first, or another --identity.';
  throw new Failure(`You are signed in already, as ${describeAccount(account)}. ${advice}`);
}

async function signIn(
  origin: string,
  identity: Identity,
  flags: LoginFlags,
  questions: Questions,
): Promise<string> {
  if (origin.startsWith("http:") && !isLocalOrigin(origin)) {
    warn(`${origin} is not encrypted, so others on the network can read the password.`);
  }
  const name = (await questions.ask("Name:")).trim().replace(/^@/, "");
  const password = await questions.askSecret("Password:");
  const api = accountApi(origin);
  if (flags.signUp) {
    if (questions.isTyped && (await questions.askSecret("Password again:")) !== password) {
      throw new Failure("The two passwords differ. No account was made.");
    }
    const { recoveryCode } = await api.signUp({ name, password, bot: flags.bot });
    print(`Your recovery code: ${paint("bold", plainText(recoveryCode))}`);
    print("Keep it safe. It is shown only now, and nothing else replaces a lost password.");
  }
  const { account, token } = await api.signIn({ name, password, label: "Terminal" });
  await identity.setToken(token);
  print(`Signed in at ${origin} as ${describeAccount(account)}.`);
  return token;
}

async function offerGuestGames(
  { origin, token }: { origin: string; token: string },
  identity: Identity,
  flags: LoginFlags,
  questions: Questions,
): Promise<void> {
  const { secret, games: codes } = identity;
  const found = await withClient(
    { origin, secret },
    (client) => Promise.all(codes.map((code) => findOwnGame(client, code))),
    (_client, views) => Promise.resolve(views.filter((view): view is View => view !== null)),
  );
  const games = [...new Set(found.map(({ room }) => room))];
  if (games.length === 0) {
    if (flags.moveGames) print("You have no games as a guest here.");
    return;
  }
  if (!flags.moveGames) {
    print(`You have ${counted(games.length, "game")} as a guest here.`);
    const answer = questions.isTyped ? await questions.ask("Move to this account? [Y/n]") : "n";
    if (!/^(y|yes|)$/i.test(answer.trim())) {
      const command = `${loginCommand(origin, flags.identity)} --move-games`;
      print(`You play on in those as the guest. To move them: ${command}`);
      return;
    }
  }
  // With the games that led to a rematch, so that a match stays whole.
  const rooms = [...new Set([...games, ...codes])].slice(0, LIMITS.seatsPerRequest);
  const moved = await accountApi(origin, { token }).adoptSeats(
    rooms.map((room) => ({ room, secret })),
  );
  const kept = games.filter((room) => !moved.includes(room));
  await identity.replace(new Map(moved.map((room) => [room, null])));
  for (const room of kept) await identity.remember(room);
  print(`Moved ${counted(games.length - kept.length, "game")} to your account.`);
  if (kept.length > 0) print(plainText(`Still the guest's: ${kept.join(", ")}.`));
}

/** With no server, it signs out of every one. */
export async function logout(url: string | undefined, identityName: string): Promise<void> {
  const origins = url === undefined ? await serversOf(identityName) : [readAddress(url).origin];
  const faults: string[] = [];
  let wasSignedIn = false;
  for (const origin of origins) {
    const identity = await openIdentity(identityName, serverName(origin));
    if (identity.token === null) continue;
    wasSignedIn = true;
    try {
      await accountApi(origin, { token: identity.token }).signOut().catch(ignoreIfSignedOut);
      print(`Signed out of ${origin}.`);
    } catch (error) {
      if (!(error instanceof BattleshipError)) throw error;
      const advice = "It is gone from this computer. Revoke it in the web app.";
      faults.push(`The token for ${origin} was not revoked. ${error.message} ${advice}`);
    }
    // In either case, since the computer may be shared.
    await identity.setToken(null);
  }
  if (!wasSignedIn) print("You were not signed in.");
  if (tokenFromEnvironment()) warn(`${TOKEN_VARIABLE} is set, and still signs you in.`);
  if (faults.length > 0) throw new Failure(faults.join(" "));
}

function ignoreIfSignedOut(error: unknown): null {
  if (error instanceof BattleshipError && error.code === "not-signed-in") return null;
  throw error;
}

function describeAccount({ name, bot }: Account): string {
  return accountName(name, bot ? "bot" : "person");
}
