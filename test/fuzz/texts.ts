import fc from "fast-check";

/** Texts of a grammar's own pieces, in any order. They get much further into a parser than random characters do. */
export function madeOf(...pieces) {
  return fc.array(fc.constantFrom(...pieces), { maxLength: 10 }).map((parts) => parts.join(""));
}
