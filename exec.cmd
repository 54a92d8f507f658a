@rem The npm scripts start with `exec`, so that signals reach Node. Windows has no such command.
@%*
