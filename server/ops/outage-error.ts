/** The store or the database did not answer, or refused. It has been logged where it happened. */
export class OutageError extends Error {}
