/** A set of a board's cells, by index. A node holds thousands, so each cell takes one bit. */

/** Few enough that a word stays a small integer, which an array holds without a box. */
const BITS_A_WORD = 30;

export class CellSet {
  size = 0;
  readonly words: number[];

  constructor(cellCount: number) {
    this.words = new Array<number>(Math.ceil(cellCount / BITS_A_WORD)).fill(0);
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
  return Math.floor(index / BITS_A_WORD);
}

function bitOf(index: number): number {
  return 1 << (index % BITS_A_WORD);
}
