// The contract's limits on values that users give in another unit than the API's. A command or a form checks these
// itself, since the server's refusal would be in seconds or milliseconds.

export const MAX_TRASH_DAYS = 3_650;

/** The last instant that the API takes, in epoch milliseconds. The first is 0. */
export const LAST_INSTANT = Date.parse("9999-12-31T23:59:59.999Z");
