/** Finds a room, a tournament or an account. The text is in the address, so a link can lead here. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type {
  FoundPlayer,
  FoundRoom,
  FoundTournament,
} from "../../../shared/protocol/moderation.ts";
import { CloseButton, PlayerActions, UndoButton } from "./actions.tsx";
import { formatEnd, formatTime, Loaded, SearchLink, Words } from "./parts.tsx";
import { api, useReading } from "./server.ts";

const readText = (): string => new URLSearchParams(location.hash.slice(1)).get("search") ?? "";

export function Search(): VNode {
  const [text, setText] = useState(readText);
  useEffect(() => {
    const follow = (): void => setText(readText());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  function submit(event: Event): void {
    event.preventDefault();
    const typed = new FormData(event.currentTarget as HTMLFormElement).get("q") as string;
    location.hash = `search=${encodeURIComponent(typed.trim())}`;
  }
  return (
    <>
      <form class="admin-fields" role="search" onSubmit={submit}>
        <label>
          <span class="label">A code, a link, a name or a title</span>
          <input key={text} name="q" type="search" required maxLength={200} defaultValue={text} />
        </label>
        <button class="primary">Search</button>
      </form>
      {text !== "" && <Results text={text} />}
    </>
  );
}

function Results({ text }: { text: string }): VNode {
  return (
    <Loaded reading={useReading(text, () => api.search(text))}>
      {({ rooms, tournaments, players }) => [
        rooms.length + tournaments.length + players.length === 0 && (
          <p class="muted">
            Nothing was found. A guest is found by name only while their room is on the public list.
          </p>
        ),
        rooms.map((each) => <Room key={each.room} {...each} />),
        tournaments.map((each) => <Tournament key={each.tournament} {...each} />),
        players.map((each) => <Player key={each.name} {...each} />),
      ]}
    </Loaded>
  );
}

function Room({
  room,
  game,
  rules,
  phase,
  listed,
  isClosed,
  isArchived,
  tournament,
  seats,
}: FoundRoom): VNode {
  const traits = [
    phase,
    listed ? "listed" : "private",
    isArchived && "archived",
    isClosed && "closed",
  ];
  return (
    <article class="card stack">
      <h2>Room {room}</h2>
      <p class="muted">
        A {rules.mode}: {traits.filter(Boolean).join(", ")}. The log calls it {game}.
        {tournament && (
          <>
            {" "}
            It is of tournament <SearchLink text={tournament} />.
          </>
        )}
      </p>
      {seats
        .filter(({ isComputer }) => !isComputer)
        .map(({ seat, name, account }) => (
          <section key={seat} class="stack" aria-label={`Seat ${seat} of ${room}`}>
            <h3>
              <Words text={name} /> <span class="label">{account ? "account" : "guest"}</span>
            </h3>
            <div class="row">
              <PlayerActions target={{ room, seat }} name={name} isAccount={account !== null} />
            </div>
          </section>
        ))}
      {!isClosed && (
        <div class="row">
          <CloseButton kind="room" code={room} />
        </div>
      )}
    </article>
  );
}

function Tournament({ tournament, title, format, phase, isClosed }: FoundTournament): VNode {
  return (
    <article class="card stack">
      <h2>
        Tournament {tournament}: <Words text={title} />
      </h2>
      <p class="muted">{[format, isClosed ? "closed" : phase].join(", ")}</p>
      {!isClosed && (
        <div class="row">
          <a class="button" href={`/t/${tournament}`}>
            Open its page
          </a>
          <CloseButton kind="tournament" code={tournament} />
        </div>
      )}
    </article>
  );
}

function Player({ name, bot, createdAt, isModerator, sanctions, rooms }: FoundPlayer): VNode {
  return (
    <article class="card stack">
      <h2>
        Account: <Words text={name} />
      </h2>
      <p class="muted">
        {isModerator ? "A moderator" : bot ? "A bot" : "A player"} since {formatTime(createdAt)}.
        {rooms.length > 0 && (
          <> Unfinished games: {rooms.map((room) => [" ", <SearchLink text={room} />])}</>
        )}
      </p>
      {sanctions.map((sanction) => (
        <div key={sanction.id} class="row admin-warning">
          <span>
            <b>{sanction.kind}</b>. {formatEnd(sanction.until)}: <Words text={sanction.reason} />
          </span>
          <UndoButton sanction={sanction} />
        </div>
      ))}
      {!isModerator && (
        <div class="row">
          <PlayerActions target={{ name }} name={name} isAccount />
        </div>
      )}
    </article>
  );
}
