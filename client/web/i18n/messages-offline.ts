// prettier-ignore
export default {
  "release.available": "A new version of the game is ready.",
  "release.update": "Update",
} as const;
