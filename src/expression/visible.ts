/** Stands for a space that would go unseen. */
const OPEN_BOX = "␣";

const UNSEEN_SPACES = /^ +| +$| {2,}/g;
/** Controls, formatting such as bidirectional overrides, and other blanks than the space. */
const UNSEEN = /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** Emoji and some scripts are spelled with these, and show them by their shape. */
const SHAPING = /(?<=\p{Extended_Pictographic})\ufe0f|(?<=\P{ASCII})[\u200c\u200d](?=[^\p{ASCII}\p{C}\p{Z}])/uy;

function escaped(char: string, at: number, text: string): string {
  SHAPING.lastIndex = at;
  if (SHAPING.test(text)) return char;
  const code = (char.codePointAt(0) ?? 0).toString(16).padStart(4, "0");
  return code.length > 4 ? `\\u{${code}}` : `\\u${code}`;
}

/** For a sentence that may hold names. */
export function withEscapes(text: string): string {
  return text.replace(UNSEEN, escaped);
}

/** A name with all that tells it from its look-alikes: `shop␣` has a space at its end, and `sh\u200bop` one of no width. */
export function visible(name: string): string {
  return withEscapes(name).replace(UNSEEN_SPACES, (spaces) => OPEN_BOX.repeat(spaces.length));
}

/** Whether someone has typed this name: as it is, or as it is shown, with or without spaces for its boxes. */
export function isTypedName(typed: string, name: string): boolean {
  return typed === name || typed.replaceAll(OPEN_BOX, " ") === visible(name).replaceAll(OPEN_BOX, " ");
}
