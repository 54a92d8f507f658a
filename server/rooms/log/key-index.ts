/**
 * Finds an entry's index in a log by its key. The keys of an ordinary game fit in one small buffer,
 * where they take an eighth of a Map's memory and cost the garbage collector nothing.
 */
import { KEY_LENGTH } from "./digests.ts";

/** No key holds this mark, so a search that starts with it cannot match across two slots. */
const MARK = "[";
const SLOT_BYTES = MARK.length + KEY_LENGTH;
const SLOTS = 256;
const GROWTH_SLOTS = 32;

export class KeyIndex {
  #slots = Buffer.alloc(GROWTH_SLOTS * SLOT_BYTES);
  #others: Map<string, number> | null = null;
  #size = 0;

  /** The key's index is the number of keys before it. */
  add(key: string): void {
    const index = this.#size++;
    if (index < SLOTS && key.length <= KEY_LENGTH) {
      if (index * SLOT_BYTES >= this.#slots.length) this.#grow(index);
      this.#slots.write(slotOf(key), index * SLOT_BYTES, "latin1");
    } else {
      (this.#others ??= new Map()).set(key, index);
    }
  }

  indexOf(key: string): number | undefined {
    const index = this.#others?.get(key);
    if (index !== undefined) return index;
    const lastSlotAt = (Math.min(this.#size, SLOTS) - 1) * SLOT_BYTES;
    const at = this.#slots.lastIndexOf(slotOf(key), lastSlotAt, "latin1");
    return at < 0 ? undefined : at / SLOT_BYTES;
  }

  #grow(index: number): void {
    const slots = Buffer.alloc((index - (index % GROWTH_SLOTS) + GROWTH_SLOTS) * SLOT_BYTES);
    this.#slots.copy(slots);
    this.#slots = slots;
  }
}

function slotOf(key: string): string {
  return MARK + key.padEnd(KEY_LENGTH);
}
