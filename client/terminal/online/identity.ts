/** A player's secret, tokens and unfinished games as a guest, kept in the user's config folder. */
import { createHmac, randomUUID } from "node:crypto";
import { link, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import envPaths from "env-paths";
import { lock } from "proper-lockfile";
import { z } from "zod";
import { newSecret } from "../../sdk/index.ts";
import { Failure, USAGE_STATUS } from "../failure.ts";

const VERSION = 1;
const NAME = /^[a-z0-9][a-z0-9_-]{0,31}$/i;
/** For each server. Past it, the game that was entered longest ago is dropped. */
export const MAX_REMEMBERED_GAMES = 50;
/** The retries outlast `stale`, so the lock of a command that was killed is taken over. */
const LOCK_OPTIONS = {
  realpath: false,
  stale: 5000,
  retries: { retries: 150, minTimeout: 10, maxTimeout: 100, randomize: true },
  onCompromised: () => undefined,
};
const STORED = z.looseObject({
  version: z.literal(VERSION),
  secret: z.string().min(16),
  rooms: z.record(z.string(), z.string()),
  // Release 1 reads only `rooms`, and keeps these fields when it writes the file.
  games: z.record(z.string(), z.array(z.string())).optional(),
  /** Tells a latest room that has been forgotten from one that release 1 wrote. */
  ended: z.record(z.string(), z.string()).optional(),
  tokens: z.record(z.string(), z.string()).optional(),
});
const NEWER = z.object({ version: z.number().gt(VERSION) });
type Stored = z.output<typeof STORED>;

/** Who the player is on one server. */
export interface Identity {
  secret: string;
  /** The account's, after `login`. Everything else here is the guest's. */
  token: string | null;
  setToken(token: string | null): Promise<void>;
  latestRoom: string | null;
  /** The rooms that are not known to be over, the one that was entered last first. */
  games: string[];
  /** Makes a room the latest. */
  remember(room: string): Promise<void>;
  /** Replaces each room by its rematch, or with null forgets it. `latestRoom` is never cleared. */
  replace(successors: ReadonlyMap<string, string | null>): Promise<void>;
}

export async function openIdentity(name: string, server: string): Promise<Identity> {
  const path = pathOf(name);
  const stored = await readOrCreate(path);
  return {
    // Each server gets a secret of its own, so that none can take the player's seats on another.
    secret: createHmac("sha256", stored.secret).update(server).digest("base64url"),
    token: stored.tokens?.[server] ?? null,
    setToken: (token) =>
      update(path, stored, (file) => {
        const others = Object.entries(file.tokens ?? {}).filter(([name]) => name !== server);
        return {
          ...file,
          tokens: { ...Object.fromEntries(others), ...(token && { [server]: token }) },
        };
      }),
    latestRoom: stored.rooms[server] ?? null,
    games: [...new Set(gamesIn(stored, server))],
    remember: (room) =>
      update(path, stored, (file) =>
        withGames(file, server, room, [room, ...gamesIn(file, server)]),
      ),
    replace: (successors) =>
      update(path, stored, (file) => {
        const latest = file.rooms[server];
        if (latest === undefined) return file;
        const games = gamesIn(file, server).flatMap((room) =>
          successors.has(room) ? (successors.get(room) ?? []) : room,
        );
        return withGames(file, server, successors.get(latest) ?? latest, games);
      }),
  };
}

/** The servers on which an identity has played or signed in, by `serverName`. */
export async function serversOf(name: string): Promise<string[]> {
  const stored = await read(pathOf(name));
  return Object.keys({ ...stored?.rooms, ...stored?.tokens });
}

function pathOf(name: string): string {
  if (!NAME.test(name)) {
    const message = "An identity's name is 1 to 32 letters, digits, hyphens and underscores.";
    throw new Failure(message, { status: USAGE_STATUS });
  }
  // In lower case, because some file systems tell Ann from ann and some do not.
  return join(configFolder(), "identities", `${name.toLowerCase()}.json`);
}

function gamesIn({ rooms, games, ended }: Stored, server: string): string[] {
  const latest = rooms[server] === ended?.[server] ? undefined : rooms[server];
  return [latest ?? [], games?.[server] ?? []].flat();
}

function withGames(file: Stored, server: string, latest: string, games: string[]): Stored {
  const ended = Object.fromEntries(
    Object.entries(file.ended ?? {}).filter(([name]) => name !== server),
  );
  return {
    ...file,
    rooms: { ...file.rooms, [server]: latest },
    games: { ...file.games, [server]: [...new Set(games)].slice(0, MAX_REMEMBERED_GAMES) },
    ended: games.includes(latest) ? ended : { ...ended, [server]: latest },
  };
}

/** Under a lock, so that two shells that write at once both keep their change. */
async function update(
  path: string,
  opened: Stored,
  change: (file: Stored) => Stored,
): Promise<void> {
  const release = await lock(path, LOCK_OPTIONS).catch((error: unknown) => {
    throw new Failure(`Cannot write the identity file ${path}: ${(error as Error).message}`);
  });
  try {
    await write(path, change((await read(path)) ?? opened), rename);
  } finally {
    await release();
  }
}

function configFolder(): string {
  const { XDG_CONFIG_HOME: chosen = "" } = process.env;
  // env-paths reads the variable on Linux only.
  return isAbsolute(chosen)
    ? join(chosen, "battleship")
    : envPaths("battleship", { suffix: "" }).config;
}

async function readOrCreate(path: string): Promise<Stored> {
  const existing = await read(path);
  if (existing) return existing;
  const fresh: Stored = { version: VERSION, secret: newSecret(), rooms: {} };
  await write(path, fresh, moveUnlessTaken);
  return (await read(path)) ?? fresh;
}

async function read(path: string): Promise<Stored | null> {
  let content: unknown;
  try {
    content = JSON.parse(await readFile(path, "utf8"));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return null;
    if (code) throw new Failure(`Cannot read the identity file ${path}: ${message}`);
  }
  const stored = STORED.safeParse(content);
  if (stored.success) return stored.data;
  const fault = NEWER.safeParse(content).success ? "is from a newer Battleship" : "is damaged";
  throw new Failure(`The identity file ${path} ${fault}. Move it away, or use --identity NAME.`);
}

async function write(path: string, stored: Stored, publish: typeof rename): Promise<void> {
  const temporary = `${path}.${randomUUID()}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(temporary, `${JSON.stringify(stored, null, 2)}\n`, {
      mode: 0o600,
      flush: true,
    });
    await publish(temporary, path);
  } catch (error) {
    throw new Failure(`Cannot write the identity file ${path}: ${(error as Error).message}`);
  } finally {
    await rm(temporary, { force: true }).catch(() => undefined);
  }
}

/** Two shells that start together must end up with one secret, and a hard link never replaces a file. */
const moveUnlessTaken: typeof rename = async (from, to) => {
  try {
    await link(from, to);
  } catch (error) {
    // Some file systems have no hard links.
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") await rename(from, to);
  }
};
