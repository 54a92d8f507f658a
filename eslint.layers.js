/**
 * Which folder may import which. Imports run down each list, never up, and the folders on one line
 * do not import each other. `*` stands for each folder at that place. A folder that is not listed
 * counts as part of its parent.
 */
import boundaries from "eslint-plugin-boundaries";

const SHARED = [
  ["shared"],
  ["shared/room", "shared/summary", "shared/rating", "shared/tournament"],
  ["shared/bots", "shared/fleet-files"],
  ["shared/protocol"],
  ["shared/game"],
  ["shared/core"],
];

const SERVER = [
  ["server"],
  ["server/sockets", "server/http"],
  ["server/link-previews"],
  ["server/moderation"],
  ["server/tournaments"],
  ["server/archive", "server/matchmaking", "server/notifications"],
  ["server/rooms", "server/accounts"],
  ["server/rooms/live"],
  ["server/rooms/log"],
  ["server/jobs", "server/limits", "server/safeguards"],
  ["server/store/redis", "server/store/sqlite"],
  ["server/store", "server/database"],
  ["server/ops"],
];

const WEB = [
  ["client/web/app", "client/web/admin"],
  ["client/web/pages/*"],
  ["client/web/features/*"],
  ["client/web/components"],
  ["client/web/board"],
  ["client/web/ui", "client/web/state", "client/web/i18n"],
];

const SDK = [["client/sdk"]];

/** The server and the clients meet only in `bin`. */
const STACKS = [
  [["bin"], ...SERVER, ...SHARED],
  [["bin"], ["client/load"], ["client/terminal"], ...SDK, ...SHARED],
  [...WEB, ...SDK, ...SHARED],
];

// The first pattern that matches a file counts, so subfolders come before their parents.
const folders = [...new Set(STACKS.flat(2))].sort((a, b) => b.length - a.length);
const elementsOf = (types) => ({ element: { types: { anyOf: types.map(typeOf) } } });
const typeOf = (folder) => folder.replace("/*", "").replaceAll("/", ":");

const policies = STACKS.flatMap((stack) =>
  stack.slice(0, -1).map((line, index) => ({
    from: elementsOf(line),
    allow: { to: elementsOf(stack.slice(index + 1).flat()) },
  })),
);

export const importLayers = {
  files: ["{bin,client,server,shared}/**/*.{ts,tsx}"],
  ignores: ["client/web/*.ts"],
  plugins: { boundaries },
  settings: {
    "boundaries/elements": folders.map((folder) => {
      return { type: typeOf(folder), pattern: folder, partialMatch: false };
    }),
  },
  rules: {
    "boundaries/dependencies": ["error", { default: "disallow", policies }],
    "boundaries/no-unknown-files": "error",
  },
};
