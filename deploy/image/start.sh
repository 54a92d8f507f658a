# Starts the server in the image.
set -eu

# The health check sees only variables, so it would miss a port that a flag had moved.
if [ "$#" -gt 0 ]; then
  echo "This image takes its settings from variables, such as PORT and REDIS_URL, not from arguments." >&2
  exit 1
fi

# Without REDIS_URL the server would keep games in the container, and every redeploy would end every game.
if [ -z "${REDIS_URL:-}" ]; then
  echo "Set REDIS_URL to a Redis, such as redis://redis:6379, or to \"memory\" for games that end with this container." >&2
  exit 1
fi

# With exec, signals reach the server and not this shell.
exec node "$(dirname "$0")/dist/bin/battleship.js" serve
