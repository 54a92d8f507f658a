// prettier-ignore
export default {
  // The home page
  "start.computer": "{level} · {game}",
  "start.friend": "{game} · send a link",
  "start.stranger": "{game} · with a stranger",
  "start.choices": "{opponent, select, computer {Choices for the computer} friend {Choices for a friend} other {Choices for a stranger}}",
  "home.howToPlay": "How to play",
  "home.oneDevice": "Two on one device",
  "home.tournamentsTitle": "Tournaments",
  "home.tournamentsText": "Play with a whole class or club. Everyone joins with one code.",
  "home.unreachable": "The server cannot be reached. You can still play the computer, or a friend on this device.",
  "home.needsConnection": "This needs a connection.",
  "code.anyLabel": "Room or tournament code",
  "code.anyPlaceholder": "A code or a link",
  "code.anyInvalid": "A code has 8 letters and digits, and no 0, 1, I, L or O.",
  "match.offline": "The connection is lost. The search goes on when it is back.",
} as const;
