const NAMED_IN_AUDIT = 20;

/** Fields of an audit detail, which must stay small: none for an empty list, and a count for one that is cut short. */
export function auditList(key: string, items: readonly unknown[]): Record<string, unknown> {
  if (items.length === 0) return {};
  if (items.length <= NAMED_IN_AUDIT) return { [key]: items };
  return { [key]: items.slice(0, NAMED_IN_AUDIT), [`${key}Count`]: items.length };
}
