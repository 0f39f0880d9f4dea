// Asterisks that belong to arithmetic or to a file pattern. CommonMark would pair them up as emphasis and drop them.

const ONE = String.raw`(?<!\*)\*(?!\*)`;
const OPERAND_END = String.raw`[A-Za-z0-9)\]]`;
/** A lookbehind that rules out a word that began with an emphasis mark, as *API*s and **v**2 do. */
const NOT_IN_A_MARKED_WORD = String.raw`(?<!(?:^|[^\w*)\]])\*{1,3}[A-Za-z]{1,30})`;

/** Asterisks that neither begin nor end emphasis. */
const LITERAL = new RegExp(
  [
    String.raw`(?=\*)(?<=${OPERAND_END})${NOT_IN_A_MARKED_WORD}${ONE}(?=[A-Za-z0-9])`, // 2*3
    String.raw`(?=\*)(?<=${OPERAND_END})${NOT_IN_A_MARKED_WORD}\*\*(?=\d)`, // x**2
    String.raw`(?<=\d)\*\*(?=[a-z]\b)`, // 2**n
    String.raw`(?<=\d\p{Script=Han}{1,2})${ONE}(?=\d)`, // 2米*3米
    String.raw`(?<=/)\*\*?(?=/)`, // src/*/test
    String.raw`(?<![\p{L}\d*\]])\*\*(?=/\*(?!\*))`, // **/*.py
    String.raw`${ONE}(?=\.[a-z{*])`, // *.py
    String.raw`(?<=\()\*(?=\))|(?<=")\*(?=")|(?<=')\*(?=')`, // COUNT(*)
  ].join("|"),
  "gu",
);

/**
 * An asterisk that may end emphasis but does not begin it: a*(b+c), logs/*, test_* and .*
 * Chinese is exempt, since it has no spaces to set a mark apart. So is a slash between two marked words.
 */
const JOINED = new RegExp(String.raw`(?<=${OPERAND_END}|(?<![*_])[/_.])${ONE}(?!\p{Script=Han})`, "uy");

/**
 * Hides literal asterisks from marked's search for the end of an emphasis. The length stays the same.
 * @param {string} text
 */
export function maskAsterisks(text) {
  if (!text.includes("*")) return text;
  return text.replace(LITERAL, (asterisks) => "a".repeat(asterisks.length));
}

/**
 * Whether the text begins with an asterisk that must not begin emphasis.
 * @param {string} rest The paragraph from here on.
 * @param {string} masked The whole paragraph, after `maskAsterisks`.
 */
export function startsWithLiteralAsterisk(rest, masked) {
  if (rest[0] !== "*") return false;
  const at = masked.length - rest.length;
  if (masked[at] !== "*") return true;
  JOINED.lastIndex = at;
  return JOINED.test(masked);
}
