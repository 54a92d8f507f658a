/** A bit set of cell indexes. A node holds thousands of boards, so each cell takes one bit. */

/** V8 stores integers of up to 30 bits directly in an array, with no heap allocation. */
const BITS_PER_WORD = 30;

export class CellSet {
  size = 0;
  readonly words: number[];

  constructor(cellCount: number) {
    this.words = new Array<number>(Math.ceil(cellCount / BITS_PER_WORD)).fill(0);
  }

  has(index: number): boolean {
    return ((this.words[wordOf(index)] ?? 0) & bitOf(index)) !== 0;
  }

  add(index: number): void {
    if (!this.has(index)) this.size++;
    this.words[wordOf(index)] = (this.words[wordOf(index)] ?? 0) | bitOf(index);
  }
}

function wordOf(index: number): number {
  return Math.floor(index / BITS_PER_WORD);
}

function bitOf(index: number): number {
  return 1 << (index % BITS_PER_WORD);
}
