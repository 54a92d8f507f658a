/** Version 2 of the schema: tournaments. */

const TOURNAMENT = "text not null references battleship_tournaments (code) on delete cascade";

export const VERSION_2 = [
  `create table battleship_tournaments (
    code text primary key, revision integer not null, settings text not null,
    listed integer not null, disposable integer not null, host text not null, host_key_hash text,
    phase text not null, entry_open integer not null, rounds integer, fleet text, race text,
    next text, created_at bigint not null, starts_at bigint, ends_at bigint, ended_at bigint,
    ticked_at bigint not null, resumed_at bigint not null)`,
  `create index battleship_tournaments_listed on battleship_tournaments (listed, phase, created_at)`,
  `create index battleship_tournaments_host on battleship_tournaments (host)`,
  `create table battleship_entrants (
    tournament ${TOURNAMENT}, number integer not null, revision integer not null,
    player text not null, account text references battleship_accounts (id), name text,
    status text not null, rating double precision, seed integer, primary key (tournament, number))`,
  `create index battleship_entrants_revision on battleship_entrants (tournament, revision)`,
  `create index battleship_entrants_account on battleship_entrants (account)`,
  `create table battleship_pairings (
    tournament ${TOURNAMENT}, number integer not null, revision integer not null,
    round integer not null, slot integer not null, first integer, second integer, room text,
    stage text not null, outcome text, winner integer, fired integer not null,
    hits integer not null, cells text, created_at bigint not null, ended_at bigint,
    primary key (tournament, number))`,
  `create index battleship_pairings_revision on battleship_pairings (tournament, revision)`,
];
