/** Versioned records in the browser's storage, which may be blocked, full or damaged. */

export type Fields = Record<string, unknown>;

export interface Records {
  /** Empty if the record is missing or damaged. */
  read(name: string): Fields;
  /** Fields that are not given stay as they are. */
  write(name: string, fields: object): void;
  /** Whether the latest `write` of a record did not reach the storage. */
  isUnsaved(name: string): boolean;
  remove(name: string): void;
  names(): string[];
}

/** A function, because even naming `localStorage` throws where it is blocked. */
type OpenStorage = () => {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
};

const PREFIX = "battleship.";
const VERSION = 1;

export function keyOf(name: string): string {
  return PREFIX + name;
}

/** What cannot be stored lasts as long as the page. */
export function openRecords(open: OpenStorage): Records {
  const unsaved = new Map<string, Fields>();

  function read(name: string): Fields {
    const stored = (): unknown => JSON.parse(open().getItem(keyOf(name)) ?? "{}");
    return unsaved.get(name) ?? fieldsOf(attempt(stored));
  }

  function write(name: string, fields: object): void {
    const record: Fields = { ...read(name), ...fields };
    unsaved.set(name, record);
    // A later release's record is not ours to rewrite.
    if (typeof record.version === "number" && record.version > VERSION) return;
    attempt(() => {
      open().setItem(keyOf(name), JSON.stringify({ ...record, version: VERSION }));
      unsaved.delete(name);
    });
  }

  function remove(name: string): void {
    unsaved.delete(name);
    attempt(() => open().removeItem(keyOf(name)));
  }

  function names(): string[] {
    const keys = attempt(() => Array.from({ length: open().length }, (_, i) => open().key(i)));
    const stored = (keys ?? []).flatMap((key) =>
      key?.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [],
    );
    return [...new Set([...stored, ...unsaved.keys()])];
  }

  return { read, write, remove, names, isUnsaved: (name) => unsaved.has(name) };
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && !Array.isArray(value) ? { ...value } : {};
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
