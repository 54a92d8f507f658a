/** Random number generators. The rules take one as an argument, so that tests can replay them. */

/** Gives a whole number from 0 up to, but not including, `bound`. */
export type Random = (bound: number) => number;

/** A repeatable source (sfc32) for tests and simulations. It must never hide a real fleet. */
export function seededRandom(seed: number): Random {
  let [a, b, c, counter] = [0x9e3779b9, Math.floor(seed / 2 ** 32), seed | 0, 1];
  const random: Random = (bound) => {
    const next = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + next) | 0;
    return Math.floor(((next >>> 0) / 2 ** 32) * bound);
  };
  // Discard the first outputs, which are similar for neighbouring seeds.
  for (let round = 0; round < 15; round++) random(1);
  return random;
}

/** An unbiased source on top of a cryptographic one, such as `crypto.getRandomValues`. */
export function randomFrom(fill: (words: Uint32Array<ArrayBuffer>) => unknown): Random {
  const words = new Uint32Array(1024);
  let used = words.length;
  return (bound) => {
    for (;;) {
      if (used === words.length) {
        fill(words);
        used = 0;
      }
      const word = words[used++] ?? 0;
      // Not `%`, which is slow above 31 bits. A word in the last, partial run of `bound` is dropped.
      const runStart = Math.floor(word / bound) * bound;
      if (runStart + bound <= 2 ** 32) return (word - runStart) >>> 0;
    }
  };
}

export function pick<T>(items: readonly T[], random: Random): T {
  if (items.length === 0) throw new RangeError("There is nothing to pick from.");
  return items[random(items.length)] as T;
}

const TOKEN_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** Six bits a character, in base64url. */
export function randomToken(length: number, random: Random): string {
  let token = "";
  while (token.length < length) token += TOKEN_ALPHABET.charAt(random(TOKEN_ALPHABET.length));
  return token;
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = random(last + 1);
    [result[last], result[other]] = [result[other] as T, result[last] as T];
  }
  return result;
}
