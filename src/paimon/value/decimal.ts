const DECIMAL = /^([+-]?)(?=\.?\d)(\d{0,400})(?:\.(\d{0,400}))?(?:[eE]([+-]?\d{1,3}))?$/;

/** The number times 10^scale, or undefined if the text is no number or has more fractional digits than that. */
export function parseDecimal(text: string, scale: number): bigint | undefined {
  const match = DECIMAL.exec(text);
  if (!match) return undefined;
  const [, sign = "", whole = "", fraction = "", exponent = "0"] = match;
  const digits = BigInt(`${sign}${whole}${fraction}`);
  const shift = scale + Number(exponent) - fraction.length;
  const factor = 10n ** BigInt(Math.abs(shift));
  if (shift >= 0) return digits * factor;
  return digits % factor === 0n ? digits / factor : undefined;
}

export function printDecimal(unscaled: bigint, scale: number): string {
  if (scale === 0) return String(unscaled);
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, "0");
  return `${unscaled < 0n ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

const FLOAT = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;
const NOT_FINITE = new Map([
  ["nan", Number.NaN],
  ["inf", Number.POSITIVE_INFINITY],
  ["infinity", Number.POSITIVE_INFINITY],
  ["-inf", Number.NEGATIVE_INFINITY],
  ["-infinity", Number.NEGATIVE_INFINITY],
]);

/** Reads Java's and Python's spellings of a floating-point number. */
export function parseDouble(text: string): number | undefined {
  return FLOAT.test(text) ? Number(text) : NOT_FINITE.get(text.toLowerCase());
}

/** Java's spelling: the fewest digits, but at least two, that `round` turns back into the value. */
export function printDouble(value: number, round: (value: number) => number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  let text = value.toExponential(1);
  for (let digits = 2; digits < 17 && round(Number(text)) !== value; digits++) text = value.toExponential(digits);
  if (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e7) return text.replace(/e\+?/, "E");
  const plain = String(Number(text));
  return plain.includes(".") ? plain : `${plain}.0`;
}
