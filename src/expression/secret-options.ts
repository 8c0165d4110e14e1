const LAST_WORD = /(secret|passw(or)?d|token|credentials?|(secret|access|account|private|api|encryption)[._-]?key)$/i;
/** Kafka's sign-in holds a password, and Azure's keys end in their account's name. */
const OTHERS = /\.jaas\.config$|^fs\.azure\.(account\.(key|oauth2\.client\.secret)|sas)\./i;

/** As in a JDBC URL or a connection string. */
const IN_VALUE = /:\/\/[^\s/:@]*:[^\s/@]+@|(password|pwd|secret|token|accountkey|[?&]sig)=[^\s&;]/i;

/** Options are free text, and some hold the password of a store or an engine. */
export function isSecretOption(key: string, value = ""): boolean {
  return LAST_WORD.test(key) || OTHERS.test(key) || IN_VALUE.test(value);
}
