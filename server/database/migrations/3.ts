/** Version 3 of the schema: moderation. */

const ACCOUNT = "text not null references battleship_accounts (id) on delete cascade";

export const VERSION_3 = [
  `create table battleship_moderators (account ${ACCOUNT} primary key, created_at bigint not null)`,
  `create table battleship_sanctions (
    kind text not null, subject text not null, id text not null unique, label text not null,
    reason text not null, created_at bigint not null, expires_at bigint,
    primary key (kind, subject))`,
  `create table battleship_audit (
    id text primary key, created_at bigint not null, moderator text, action text not null,
    subject text not null, label text not null, reason text not null)`,
  `create index battleship_audit_subject on battleship_audit (subject)`,
  `create table battleship_reports (
    id text primary key, open_key text unique, kind text not null, player text not null, name text,
    opponent text, room text, tournament text, evidence text not null, created_at bigint not null,
    updated_at bigint not null)`,
  `create index battleship_reports_player on battleship_reports (player)`,
  `create index battleship_reports_opponent on battleship_reports (opponent)`,
  `create table battleship_reporters (
    report text not null references battleship_reports (id) on delete cascade,
    player text not null, note text, created_at bigint not null, primary key (report, player))`,
  `create index battleship_reporters_player on battleship_reporters (player)`,
  `create table battleship_addresses (
    player text primary key, address text not null, created_at bigint not null)`,
  `create table battleship_voided_games (
    cheat text not null, game text not null, opponent text not null, preset text not null,
    refund double precision not null, forfeit double precision not null, primary key (game))`,
  `create index battleship_voided_games_cheat on battleship_voided_games (cheat)`,
  `create table battleship_blocks (
    blocker text not null, blocked text not null, id text not null, name text,
    created_at bigint not null, primary key (blocker, blocked))`,
  `create index battleship_blocks_blocked on battleship_blocks (blocked)`,
  `create table battleship_abandonments (
    player text not null, room text not null, created_at bigint not null,
    primary key (player, room))`,
];
