/** Keeps the observations of each room across reloads. Storage may be blocked, full or damaged. */
import { NOTHING_SEEN, type FleetObservations, type Observations } from "./observations.ts";

/** A function, because even naming `localStorage` throws where it is blocked. */
type OpenStorage = () => {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
};

/** This key and the field `witness` are part of the stored format. */
const ROOMS_KEY = "battleship.witnessed";
const VERSION = 1;
const KEPT_ROOMS = 30;

const keyOf = (code: string): string => `${ROOMS_KEY}.${code}`;

export function loadObservations(open: OpenStorage, code: string): Observations {
  const stored = read(open, keyOf(code)) as { version?: unknown; witness?: Observations } | null;
  return stored?.version === VERSION && isValid(stored.witness) ? stored.witness : NOTHING_SEEN;
}

export function saveObservations(
  open: OpenStorage,
  code: string,
  observations: Observations,
): void {
  const listed = read(open, ROOMS_KEY);
  const others = Array.isArray(listed) ? listed.map(String).filter((each) => each !== code) : [];
  try {
    for (const old of others.splice(KEPT_ROOMS - 1)) open().removeItem(keyOf(old));
    open().setItem(ROOMS_KEY, JSON.stringify([code, ...others]));
    open().setItem(keyOf(code), JSON.stringify({ version: VERSION, witness: observations }));
  } catch {
    // They then last as long as the page, and a later verdict claims only what they show.
  }
}

function read(open: OpenStorage, key: string): unknown {
  try {
    return JSON.parse(open().getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function isValid(
  observations: Partial<Observations> | null | undefined,
): observations is Observations {
  const fleets: unknown = observations?.fleets;
  return (
    typeof observations?.seq === "number" &&
    Array.isArray(fleets) &&
    fleets.every(
      (fleet: Partial<FleetObservations> | null) =>
        fleet === null ||
        (typeof fleet.commitment === "string" &&
          [fleet.answers, fleet.sunk, fleet.withdrawn].every(Array.isArray)),
    )
  );
}
