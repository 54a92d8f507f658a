/** What a program may use before it forfeits. */

export const PROGRAM_LIMITS = {
  /** The default of `--move-seconds`. */
  moveSeconds: 5,
  maxMoveSeconds: 3600,
  /** Added to the first answer's time. */
  startSeconds: 5,
  /** These three count from one request to the next. */
  outputBytes: 256 * 1024,
  errorBytes: 64 * 1024,
  shownErrorLines: 50,
  shownLineCharacters: 300,
  /** After this many, a program leaves its tournament or stops taking challenges. */
  forfeitsInARow: 3,
  gamesAtOnce: 10,
} as const;
