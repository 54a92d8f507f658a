/** A service with a moderator. */
import { signUp, startService } from "./accounts.ts";
import { connectPeer } from "./peer.ts";

export async function makeModerator({ url, database }, name = "Mona") {
  const person = await signUp(url, name);
  const query = database.selectFrom("accounts").select("id").where("name", "=", name);
  const { id } = await query.executeTakeFirstOrThrow();
  await database.insertInto("moderators").values({ account: id, createdAt: 0 }).execute();
  /** Gives the reply of an action, which must succeed. */
  async function act(path, fields) {
    const reply = await person.post(`/admin/${path}`, { reason: "Rude", ...fields });
    if (reply.code !== "ok") throw new Error(`${path} was refused: ${JSON.stringify(reply.error)}`);
    return reply;
  }
  const undo = ({ sanction }) =>
    person.delete(`/admin/sanctions/${sanction.id}`, { reason: "Sorry" });
  return { ...person, id, act, undo };
}

export async function startModerated(databaseUrl, options = {}) {
  const service = await startService(databaseUrl, options);
  return { ...service, mona: await makeModerator(service) };
}

/** Two guests in a room, on the nodes in turn. */
export async function meet(urls, names = ["Ada", "Bo"], options = { listed: true }) {
  const [host, guest] = await Promise.all([0, 1].map((at) => connectPeer(urls[at % urls.length])));
  const { room } = (await host.must("create", { name: names[0], ...options })).view;
  await guest.must("join", { room, name: names[1] });
  return { room, host, guest };
}

/** The refusal of a socket's handshake, or "ok". */
export function refusalOf(connecting) {
  return connecting.then(
    () => "ok",
    (error) => error.data,
  );
}
