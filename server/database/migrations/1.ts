/** Version 1 of the schema, in SQL that both engines take. `tables.ts` explains the columns. */

const ACCOUNT = "text not null references battleship_accounts (id) on delete cascade";

const OPERATIONS = [
  `create table battleship_settings (name text primary key, value text not null)`,
  `create table battleship_jobs (
    kind text not null, key text not null, created_at bigint not null, due_at bigint not null,
    leased_until bigint not null, revision integer not null, failures integer not null,
    primary key (kind, key))`,
  `create index battleship_jobs_due on battleship_jobs (due_at)`,
];

const ACCOUNTS = [
  `create table battleship_accounts (
    id text primary key, name text not null, name_key text not null unique, bot integer not null,
    password_hash text not null, recovery_hash text not null, created_at bigint not null)`,
  `create table battleship_look_alikes (key text primary key, account ${ACCOUNT})`,
  `create index battleship_look_alikes_account on battleship_look_alikes (account)`,
  `create table battleship_credentials (
    id text primary key, account ${ACCOUNT}, kind text not null, hash text not null unique,
    label text not null, created_at bigint not null, used_at bigint not null,
    online_until bigint not null)`,
  `create index battleship_credentials_account on battleship_credentials (account)`,
  `create table battleship_passkeys (
    id text primary key, account ${ACCOUNT}, public_key text not null, counter bigint not null,
    label text not null, created_at bigint not null, used_at bigint not null)`,
  `create index battleship_passkeys_account on battleship_passkeys (account)`,
  `create table battleship_passkey_challenges (
    challenge text primary key, account text, expires_at bigint not null)`,
  `create table battleship_follows (
    follower ${ACCOUNT}, followed ${ACCOUNT}, created_at bigint not null,
    primary key (follower, followed))`,
  `create index battleship_follows_followed on battleship_follows (followed)`,
];

const ARCHIVE = [
  `create table battleship_open_seats (
    account ${ACCOUNT}, room text not null, is_challenge integer not null, is_slow integer not null,
    created_at bigint not null, primary key (account, room))`,
  `create index battleship_open_seats_room on battleship_open_seats (room)`,
  `create table battleship_games (
    id text primary key, room text not null, preset text not null, rules text not null,
    rated integer not null, winner integer, reason text not null, ended_at bigint not null,
    log text not null, entry_count integer not null)`,
  `create index battleship_games_room on battleship_games (room)`,
  `create table battleship_game_seats (
    game text not null references battleship_games (id) on delete cascade, seat integer not null,
    player text not null, personal text not null, bot text, fired integer not null,
    hits integer not null, ended_at bigint not null, listed integer not null, rated_preset text,
    rated_number integer, rating_before double precision, rating_after double precision,
    deviation_after double precision, primary key (game, seat))`,
  `create index battleship_game_seats_history on battleship_game_seats (player, ended_at, game)`,
  `create index battleship_game_seats_listed on battleship_game_seats (player, listed, ended_at, game)`,
  `create index battleship_game_seats_rated on battleship_game_seats (player, rated_preset, rated_number)`,
  `create table battleship_ratings (
    account ${ACCOUNT}, preset text not null, rating double precision not null,
    deviation double precision not null, volatility double precision not null,
    games integer not null, played_at bigint not null, board text, primary key (account, preset))`,
  `create index battleship_ratings_board on battleship_ratings (preset, board, rating)`,
  `create table battleship_results (
    account ${ACCOUNT}, audience text not null, preset text not null, games integer not null,
    wins integer not null, losses integer not null, fired bigint not null, hits bigint not null,
    best_shots integer, best_room text, primary key (account, audience, preset))`,
  `create table battleship_scores (
    account ${ACCOUNT}, audience text not null, opponent ${ACCOUNT}, games integer not null,
    wins integer not null, losses integer not null, primary key (account, audience, opponent))`,
  `create index battleship_scores_games on battleship_scores (account, audience, games)`,
  `create index battleship_scores_opponent on battleship_scores (opponent)`,
  `create table battleship_habits (
    account ${ACCOUNT} primary key, hiding text not null, first_shots text not null)`,
];

const FINDING_EACH_OTHER = [
  `create table battleship_tickets (
    account ${ACCOUNT} primary key, id text not null, name text not null, queue text not null,
    rating double precision not null, status text not null, pair text, entered_at bigint not null,
    expires_at bigint not null)`,
  `create index battleship_tickets_queue on battleship_tickets (queue, status, expires_at)`,
  `create table battleship_notices (
    room text not null, player text not null, kind text not null, mark bigint not null,
    created_at bigint not null, primary key (room, player, kind))`,
  `create index battleship_notices_player on battleship_notices (player)`,
  `create table battleship_push_subscriptions (
    id text not null, player text not null,
    credential text references battleship_credentials (id) on delete cascade,
    subscription text not null, renewed_at bigint not null, primary key (id, player))`,
  `create index battleship_push_subscriptions_player on battleship_push_subscriptions (player)`,
  `create index battleship_push_subscriptions_credential on battleship_push_subscriptions (credential)`,
];

export const VERSION_1 = [...OPERATIONS, ...ACCOUNTS, ...ARCHIVE, ...FINDING_EACH_OTHER];
