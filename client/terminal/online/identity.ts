/** A player's secret and latest rooms, kept in the user's config folder. */
import { createHmac, randomUUID } from "node:crypto";
import { link, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { newSecret } from "../../sdk/index.ts";
import { Failure, USAGE_STATUS } from "../failure.ts";

const VERSION = 1;
const NAME = /^[a-z0-9][a-z0-9_-]{0,31}$/i;
const STORED = z.looseObject({
  version: z.literal(VERSION),
  secret: z.string().min(16),
  rooms: z.record(z.string(), z.string()),
});
const NEWER = z.object({ version: z.number().gt(VERSION) });
type Stored = z.output<typeof STORED>;

/** Who the player is on one server. */
export interface Identity {
  secret: string;
  latestRoom: string | null;
  remember(room: string): Promise<void>;
}

export async function openIdentity(name: string, server: string): Promise<Identity> {
  if (!NAME.test(name)) {
    const message = "An identity's name is 1 to 32 letters, digits, hyphens and underscores.";
    throw new Failure(message, { status: USAGE_STATUS });
  }
  // In lower case, because some file systems tell Ann from ann and some do not.
  const path = join(configFolder(), "identities", `${name.toLowerCase()}.json`);
  const stored = await readOrCreate(path);
  return {
    // Each server gets a secret of its own, so that none can take the player's seats on another.
    secret: createHmac("sha256", stored.secret).update(server).digest("base64url"),
    latestRoom: stored.rooms[server] ?? null,
    async remember(room) {
      const latest = (await read(path)) ?? stored;
      await write(path, { ...latest, rooms: { ...latest.rooms, [server]: room } }, rename);
    },
  };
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
