/** The queues of rated quick matches. They are in the database, where the ratings are. */
import { FIRST_RATING } from "../../shared/rating/glicko.ts";
import type { Database } from "../database/database.ts";
import { lockName } from "../database/locks.ts";
import type { TicketRow } from "../database/tables.ts";
import { MATCH_MS, TICKET_MS } from "../store/lobby.ts";
import type { Ticket, Tickets, TicketStatus, TicketStep } from "../store/lobby.ts";

/** Two players are paired if their ratings differ by no more than the longer wait allows. */
const [FIRST_RANGE, RANGE_PER_SECOND] = [100, 40];

/** A ticket's queue starts with its preset and a colon. */
export function ratedTickets(database: Database): Tickets {
  return {
    async step(step, ticket) {
      // Most renewals change nothing, and need no lock.
      const own = step === "renew" ? await ticketOf(database, ticket.player) : undefined;
      const isSafe = own?.status === "waiting" && own.expiresAt - Date.now() > TICKET_MS / 2;
      if (isSafe && own.id === ticket.id && !(await nearestTo(database, own))) return "waiting";
      return database.transaction().execute(async (transaction) => {
        await lockName(transaction, "tickets");
        return take(transaction, step, ticket);
      });
    },
  };
}

async function take(database: Database, step: TicketStep, ticket: Ticket): Promise<TicketStatus> {
  const own = await ticketOf(database, ticket.player);
  const isCurrent = own?.id === ticket.id;
  if (own?.status === "matched" && (isCurrent || step !== "enter")) return statusOf(own);
  if (own?.status === "withdrawn" && isCurrent && ticket.id !== "") return "withdrawn";
  if (step === "renew" && own && !isCurrent) return statusOf(own);
  if (step === "abandon") {
    const query = database.deleteFrom("tickets").where("account", "=", ticket.player);
    if (isCurrent) await query.execute();
    return "withdrawn";
  }
  const row = isCurrent ? own : await newRow(database, ticket);
  if (step === "withdraw") {
    await save(database, { ...row, status: "withdrawn" }, ticket.id === "" ? TICKET_MS : MATCH_MS);
    return "withdrawn";
  }
  const other = await nearestTo(database, row);
  if (!other) {
    await save(database, { ...row, status: "waiting" }, TICKET_MS);
    return "waiting";
  }
  const match: [Ticket, Ticket] = [ticketIn(other), ticketIn(row)];
  const matched = { status: "matched", pair: JSON.stringify(match) } as const;
  for (const each of [other, row]) await save(database, { ...each, ...matched }, MATCH_MS);
  return { match };
}

async function nearestTo(database: Database, own: TicketRow): Promise<TicketRow | undefined> {
  const now = Date.now();
  const blocks = database.selectFrom("blocks");
  const waiting = await database
    .selectFrom("tickets")
    .selectAll()
    .where((eb) => eb.and({ queue: own.queue, status: "waiting" }))
    .where("expiresAt", ">", now)
    .where("account", "!=", own.account)
    .where("account", "not in", blocks.select("blocked").where("blocker", "=", own.account))
    .where("account", "not in", blocks.select("blocker").where("blocked", "=", own.account))
    .orderBy("enteredAt")
    .execute();
  const gapTo = (other: TicketRow): number => Math.abs(other.rating - own.rating);
  const rangeWith = (other: TicketRow): number =>
    FIRST_RANGE + (RANGE_PER_SECOND * (now - Math.min(own.enteredAt, other.enteredAt))) / 1000;
  return waiting
    .filter((other) => gapTo(other) <= rangeWith(other))
    .sort((a, b) => gapTo(a) - gapTo(b))[0];
}

function ticketOf(database: Database, account: string): Promise<TicketRow | undefined> {
  const query = database.selectFrom("tickets").selectAll().where("account", "=", account);
  return query.where("expiresAt", ">", Date.now()).executeTakeFirst();
}

async function newRow(database: Database, { id, player, name, queue }: Ticket): Promise<TicketRow> {
  const [preset = ""] = queue.split(":");
  const rated = await database
    .selectFrom("ratings")
    .select("rating")
    .where((eb) => eb.and({ account: player, preset }))
    .executeTakeFirst();
  return {
    ...{ account: player, id, name: name ?? "", queue, rating: (rated ?? FIRST_RATING).rating },
    ...{ status: "waiting", pair: null, enteredAt: Date.now(), expiresAt: 0 },
  };
}

async function save(database: Database, ticket: TicketRow, ttlMs: number): Promise<void> {
  const row = { ...ticket, expiresAt: Date.now() + ttlMs };
  await database
    .insertInto("tickets")
    .values(row)
    .onConflict((conflict) => conflict.column("account").doUpdateSet(row))
    .execute();
}

function statusOf({ status, pair }: TicketRow): TicketStatus {
  return status === "matched" ? { match: JSON.parse(pair ?? "") as [Ticket, Ticket] } : status;
}

function ticketIn({ id, account, name, queue }: TicketRow): Ticket {
  return { id, player: account, name, queue };
}
