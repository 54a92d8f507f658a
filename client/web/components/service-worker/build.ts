/** The names on which the build, the page and the service worker agree. */

/** One language of one build. */
export interface Build {
  id: string;
  tag: string;
  /** The path of every file that a page may need, besides its HTML. */
  files: string[];
  /** How the names of this language's scripts end, such as `.de.js`. */
  scriptSuffix: string;
}

export const CACHE_PREFIX = "battleship.";

/** Also the name of the lock that each tab of that build and language holds. */
export function cacheName({ id, tag }: Pick<Build, "id" | "tag">): string {
  return `${CACHE_PREFIX}${id}.${tag}`;
}
