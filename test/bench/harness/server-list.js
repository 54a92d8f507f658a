/** The servers that are compared. `target` is the highest ratio of our CPU per shot to theirs, flat out. */
export const SERVERS = [
  { name: "ours", title: "Battleship", client: "battleship", redis: true },
  {
    name: "snapshot",
    title: "socket.io, Redis snapshot",
    client: "battleship",
    redis: true,
    target: 0.65,
  },
  { name: "boardgame", title: "boardgame.io", client: "boardgame", target: 0.3 },
  { name: "relay", title: "socket.io relay", client: "battleship", hasNoRules: true, target: 1 },
  { name: "colyseus", title: "Colyseus 0.16", client: "colyseus", target: 0.7 },
];
