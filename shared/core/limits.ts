/** The protocol's bounds, which clients may check before the server does. */

export const LIMITS = {
  minSize: 5,
  maxSize: 100,
  maxShipLength: 5,
  maxShips: 500,
  maxTurnSeconds: 3600,
  fleetFileBytes: 64 * 1024,
  nameCharacters: 24,
  chatCharacters: 280,
  chatLinesPerSeat: 200,
  unseatsPerRoom: 20,
  withdrawalsPerSeat: 10,
  idCharacters: 64,
  minSecretCharacters: 16,
  maxSecretCharacters: 128,
  roomsPerConnection: 50,
  commandsPerSecond: 50,
  commandBurst: 200,
  messageBytes: 256 * 1024,
  wholeMessageCharacters: 16 * 1024,
  unreadBytes: 4 * 1024 * 1024,
} as const;
