// JSON laid out from its text. Parsing it would round large integers, turn 1.0 into 1, and reorder or drop keys.

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\[\s*\]|\{\s*\}|[[\]{},:]|[^\s[\]{},:]+/g;
/** Deeper levels are indented no further, or the layout would grow with the square of the depth. */
const MAX_INDENT_LEVELS = 32;

/** @param {string} text */
function isObjectOrArray(text) {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * A JSON object or array with a member to a line, or null if the text is neither. Only spaces change, and the escapes
 * in strings, so that Chinese written as \u4e2d can be read.
 * @param {string} text
 */
export function indentedJson(text) {
  if (!isObjectOrArray(text)) return null;
  let depth = 0;
  const newLine = () => `\n${"  ".repeat(Math.min(depth, MAX_INDENT_LEVELS))}`;
  /** @param {string} token */
  const laidOut = (token) => {
    switch (token) {
      case "{":
      case "[":
        depth += 1;
        return token + newLine();
      case "}":
      case "]":
        depth -= 1;
        return newLine() + token;
      case ",":
        return token + newLine();
      case ":":
        return ": ";
      default:
        return token[0] === '"' ? JSON.stringify(JSON.parse(token)) : token.replace(/\s+/, "");
    }
  };
  return (text.match(TOKEN) ?? []).map(laidOut).join("");
}
