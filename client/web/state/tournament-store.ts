/** Chooses and changes the browser's tournament keys. Unlike reading them, few pages need this. */
import type { TournamentView } from "../../../shared/protocol/tournament.ts";
import { newSecret } from "../../sdk/index.ts";
import { account } from "./account.ts";
import { seats } from "./session.ts";
import { AS_ACCOUNT } from "./tab.ts";
import { keyRecords, rereadKeys, type TournamentKey } from "./tournament-keys.ts";

type Identity = Pick<TournamentKey, "code" | "secret">;

const MAX_KEYS = 50;

const nameOf = ({ code, secret }: Identity): string => `tournament.${code}.${secret}`;

/** A guest who has entered or is hosting stays that guest after signing in. */
export function secretFor(code: string): string {
  const keys = rereadKeys().filter((key) => key.code === code);
  // The server's cookie gives a tournament's secret back as if it were a seat's.
  const own = keys.find((key) => key.role) ?? seats.inRoom(code)[0];
  if (own) return own.secret;
  if (account.value) return AS_ACCOUNT;
  const secret = keys.find((key) => key.secret !== AS_ACCOUNT)?.secret ?? newSecret();
  saveKey({ code, secret });
  return secret;
}

export function noteTournament(secret: string, view: TournamentView): void {
  const { code, title, hosting, you, phase } = view;
  const role = hosting ? "host" : you && "entrant";
  const isOver = phase === "ended";
  const isAwaited = you !== null && you.status !== "removed" && !isOver;
  saveKey({ code, secret }, { title, role, isAwaited, isOver });
}

/** False if a tab of this browser has been taken to that game already. */
export function claimGame(identity: Identity, room: string): boolean {
  return saveKey(identity, { takenTo: room });
}

export function forgetTournament(identity: Identity): void {
  keyRecords.remove(nameOf(identity));
  rereadKeys();
}

/** Whether anything changed. */
function saveKey({ code, secret }: Identity, changes: Partial<TournamentKey> = {}): boolean {
  const name = nameOf({ code, secret });
  const [stored, fields] = [keyRecords.read(name), { code, secret, ...changes }];
  const isChanged = Object.entries(fields).some(([field, value]) => stored[field] !== value);
  if (stored.code === undefined) makeRoom();
  if (isChanged) keyRecords.write(name, { savedAt: stored.savedAt ?? Date.now(), ...fields });
  // Another tab may have made the same change first.
  rereadKeys();
  // The cookie of seats keeps these too.
  if (isChanged) seats.onChange.call();
  return isChanged;
}

function makeRoom(): void {
  const keys = rereadKeys();
  const spare =
    keys.findLast((key) => !key.role) ?? keys.findLast((key) => key.isOver) ?? keys.at(-1);
  if (spare && keys.length >= MAX_KEYS) forgetTournament(spare);
}
