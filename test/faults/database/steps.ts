/**
 * The steps from a game's end to its rating. `statement` is the one that follows the step, `write`
 * is that statement as a SQLite trigger names it, and `stored` is what others can see by then.
 */
export const STEPS = {
  "after the append": {
    statement: /insert into "battleship_jobs".*archive/s,
    write: "update of due_at on battleship_jobs",
    stored: { isScheduled: false, isLeased: false, games: 0 },
  },
  "after the job is scheduled": {
    statement: /update "battleship_jobs" set "leased_until".*archive/s,
    write: "update of leased_until on battleship_jobs",
    stored: { isScheduled: true, isLeased: false, games: 0 },
  },
  "after the job is claimed": {
    statement: /begin\0/,
    write: "update on battleship_accounts",
    stored: { isScheduled: true, isLeased: true, games: 0 },
  },
  "inside the transaction": {
    statement: /insert into "battleship_scores"/,
    write: "insert on battleship_scores",
    stored: { isScheduled: true, isLeased: true, games: 0 },
  },
  "after the commit": {
    statement: /delete from "battleship_jobs".*archive/s,
    write: "delete on battleship_jobs",
    stored: { isScheduled: true, isLeased: true, games: 1 },
  },
};
