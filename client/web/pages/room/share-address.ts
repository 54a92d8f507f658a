/** The address under which a friend can reach this server. */

export interface ShareAddress {
  origin: string;
  /** Who cannot use it. */
  caveat: string | null;
}

const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

export function shareAddress(
  pageOrigin: string,
  server: { publicUrl: string | null; lanUrl: string | null } | null,
): ShareAddress {
  if (server?.publicUrl) return { origin: new URL(server.publicUrl).origin, caveat: null };
  const isLocal = THIS_COMPUTER.test(new URL(pageOrigin).hostname);
  if (!isLocal) return { origin: pageOrigin, caveat: null };
  if (server?.lanUrl) return { origin: new URL(server.lanUrl).origin, caveat: "same network only" };
  return { origin: pageOrigin, caveat: "this computer only" };
}
