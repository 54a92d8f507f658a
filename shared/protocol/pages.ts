/** The addresses at which the web app opens. The server and the service worker share this list. */

/** As Express writes routes. Any other address is the server's own. */
export const PAGES = [
  ...["/", "/r/:room", "/r/:room/watch", "/u/:name", "/leaderboard"],
  ...["/sign-in", "/sign-up", "/recover", "/account", "/privacy"],
  ...["/tournaments", "/t/:code", "/t/:code/screen", "/watch"],
  ...["/rules", "/local", "/local/:game"],
];

/** Like Express, it ignores case and a trailing slash. */
export function isPagePath(path: string): boolean {
  const patterns = PAGES.map((page) => page.replace(/:\w+/g, "[^/]+").replace(/\/$/, ""));
  return new RegExp(`^(${patterns.join("|")})/?$`, "i").test(path);
}
