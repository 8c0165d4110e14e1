export const ref = (name) => ({ index: 99, name, type: "BOOLEAN" });
export const on = (name, column, more = {}) => ({ name, fieldRef: ref(column), ...more });
export const call = (name, ...inputs) => ({ name, inputs });
export const compound = (name, ...children) => ({ kind: "COMPOUND", function: name, children });

/** `subject` is a column's name or a transform. */
export function leaf(subject, name, ...literals) {
  const transform = typeof subject === "string" ? on("FIELD_REF", subject) : subject;
  return { kind: "LEAF", transform, function: name, literals };
}
