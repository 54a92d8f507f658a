/** What a reload would interrupt at each address. */

/** It shows nothing that a reload would lose, such as a game or a recovery code, until it is used. */
export function isQuietPage(path: string): boolean {
  return /^\/(rules|leaderboard|watch|tournaments|privacy|u\/[^/]+)?\/?$/.test(path);
}

/** A room, a game on this device, or a projector's page. */
export function isGamePage(path: string): boolean {
  return /^\/(r|local)\/.|^\/t\/.+\/screen/.test(path);
}
