/**
 * Works a tournament's standings out again from its rooms' records, and checks the server's against
 * them. It shares no code with the server. Every entrant is taken to play whenever they can.
 */

/** `records` has every room of the tournament that the store holds. Gives the problems found. */
export function auditTournament(view, records) {
  const games = records.map(gameOf).sort((a, b) => a.openedAt - b.openedAt);
  const listed = new Map(view.games.map((game) => [game.room, game]));
  // An arena's last games count for nothing. A game that was over before the time was up must count.
  const isCutOff = ({ room, endedAt }) =>
    view.format === "arena" &&
    (listed.get(room)?.winner ?? null) === null &&
    endedAt >= view.endsAt;
  // A room that an outage kept from beginning is replaced.
  const isReplaced = ({ room, reason }) => reason === "aborted" && !listed.has(room);
  const counted = games.filter((game) => !isCutOff(game) && !isReplaced(game));
  return [
    ...(view.phase === "ended" ? [] : ["The tournament has not ended."]),
    ...view.games.flatMap((game, index) => checkListed(game, index, view.games, games)),
    ...counted.flatMap((game) => checkCounted(game, listed.get(game.room))),
    ...checkPairings(view, counted),
    ...checkStandings(view, counted),
  ];
}

function gameOf({ room, events }) {
  const ended = events.find(({ type }) => type === "ended");
  const nameIn = (seat) => events.find((each) => each.type === "joined" && each.seat === seat).name;
  return {
    ...{ room, names: [nameIn(0), nameIn(1)], openedAt: events[0].at },
    ...{ endedAt: ended?.at ?? Infinity, reason: ended?.reason, winner: ended?.winner ?? null },
    shots: events.filter(({ type }) => ["miss", "hit", "sunk"].includes(type)).length,
  };
}

function checkListed({ room, names }, index, all, games) {
  if (!games.some((game) => game.room === room)) return [`The game of ${names} has no record.`];
  return all.findIndex((other) => other.room === room) < index ? [`${room} is listed twice.`] : [];
}

function checkCounted({ room, reason, winner, names }, listed) {
  if (!listed) return [`${room} was opened, but is not in the tournament.`];
  if (reason !== "sunk") return [`${room} was not played out: ${reason ?? "it still runs"}.`];
  const isSame = listed.winner === winner && String(listed.names) === String(names);
  return isSame && !listed.forfeit ? [] : [`${room} has the wrong result.`];
}

function checkPairings({ format, standings, rounds }, games) {
  const count = standings.length;
  const due = {
    race: count,
    knockout: count - 1,
    "round-robin": (count * (count - 1)) / 2,
    swiss: rounds * Math.floor(count / 2),
    arena: Math.max(games.length, 1),
  }[format];
  const problems = games.length === due ? [] : [`It has ${games.length} games, not ${due}.`];
  for (const [index, game] of games.entries()) {
    for (const earlier of games.slice(0, index)) {
      const shared = game.names.filter((name) => name !== null && earlier.names.includes(name));
      const loser = earlier.names[1 - earlier.winner];
      const isTwice =
        (shared.length > 0 && (format === "race" || earlier.endedAt > game.openedAt)) ||
        (shared.length === 2 && format !== "arena") ||
        (format === "knockout" && shared.includes(loser));
      if (isTwice) problems.push(`${shared} was paired twice: ${earlier.room}, ${game.room}.`);
    }
  }
  return problems;
}

function checkStandings(view, games) {
  const rows = view.standings.map(({ name }) => scoreOf(name, view, games));
  const pointsOf = (names) =>
    rows.reduce((sum, row) => sum + (names.includes(row.name) ? row.points : 0), 0);
  const keyOf = ({ points, wins, opponents, beaten, shots, lostInRound }) =>
    ({
      arena: [points, wins],
      swiss: [points, pointsOf(opponents), pointsOf(beaten)],
      "round-robin": [points, pointsOf(beaten)],
      knockout: [lostInRound],
      race: [points, -shots],
    })[view.format];
  const isAhead = (a, b) =>
    keyOf(a)
      .map((value, at) => value - keyOf(b)[at])
      .find(Boolean) > 0;
  return rows.flatMap((row, index) => {
    const rank = 1 + rows.filter((other) => isAhead(other, row)).length;
    const expected = { rank, points: row.points, wins: row.wins, status: "active" };
    if (view.format === "race") Object.assign(expected, { shots: row.shots });
    return Object.entries(expected).flatMap(([field, value]) => {
      const shown = view.standings[index][field];
      return shown === value ? [] : `${row.name} has the ${field} ${shown}, not ${value}.`;
    });
  });
}

function scoreOf(name, { format, rounds, games: listed }, all) {
  const games = all.filter(({ names }) => names.includes(name));
  const results = games.map(({ names, winner }) => names[winner] === name);
  const opponents = games.map(({ names }) => names[1 - names.indexOf(name)]);
  const wins = results.filter(Boolean).length;
  const inStreak = results.filter((won, at) => won && results[at - 1] && results[at - 2]).length;
  // A Swiss round without a game is a bye.
  const points = { arena: 2 * (wins + inStreak), swiss: wins + rounds - games.length }[format];
  const lost = games[results.indexOf(false)];
  return {
    ...{ name, wins, opponents, points: points ?? wins, shots: games[0]?.shots },
    beaten: opponents.filter((_, at) => results[at]),
    lostInRound: listed.find(({ room }) => room === lost?.room)?.round ?? rounds + 1,
  };
}
