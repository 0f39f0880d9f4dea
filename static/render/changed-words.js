// Which words differ between a removed line and the line that took its place.

/** A word, a run of spaces, or any one character. Chinese has no spaces, so each of its characters is a word. */
const WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}_])+|\s+|./gsu;
const MAX_COMPARISONS = 40_000;
/** Lines that share less are simply different, and marks would only be noise. */
const LEAST_SHARED = 0.4;
/** How many added lines are tried for each removed one. */
const LOOK_AHEAD = 3;

/** @typedef {{ text: string, isChanged: boolean }} Stretch */

/**
 * The indexes of the words that both lines have, in order.
 * @param {string[]} old
 * @param {string[]} now
 * @returns {[Set<number>, Set<number>]}
 */
function sharedWords(old, now) {
  const [inOld, inNow] = [new Set(), new Set()];
  /** @type {(i: number, j: number) => void} */
  const share = (i, j) => {
    inOld.add(i);
    inNow.add(j);
  };
  let [start, oldEnd, nowEnd] = [0, old.length, now.length];
  for (; start < Math.min(oldEnd, nowEnd) && old[start] === now[start]; start++) share(start, start);
  while (start < Math.min(oldEnd, nowEnd) && old[oldEnd - 1] === now[nowEnd - 1]) share(--oldEnd, --nowEnd);
  const [a, b] = [old.slice(start, oldEnd), now.slice(start, nowEnd)];
  if (a.length * b.length > MAX_COMPARISONS) return [inOld, inNow];

  // The lengths of the longest common subsequences of what remains from each pair of places on.
  const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      longest[i][j] = a[i] === b[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) share(start + i++, start + j++);
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return [inOld, inNow];
}

/**
 * @param {string[]} words
 * @param {Set<number>} shared
 */
function stretchesOf(words, shared) {
  /** @type {Stretch[]} */
  const stretches = [];
  for (const [index, text] of words.entries()) {
    const last = stretches.at(-1);
    if (last?.isChanged === !shared.has(index)) last.text += text;
    else stretches.push({ text, isChanged: !shared.has(index) });
  }
  return stretches;
}

/** @param {Stretch[]} stretches */
const lengthOf = (stretches) => stretches.reduce((length, { text }) => length + text.trim().length, 0);

/**
 * Both lines in stretches, or null if they have too little in common.
 * @param {string} oldLine
 * @param {string} newLine
 */
function compared(oldLine, newLine) {
  const [old, now] = [oldLine.match(WORD) ?? [], newLine.match(WORD) ?? []];
  const [inOld, inNow] = sharedWords(old, now);
  const both = [stretchesOf(old, inOld), stretchesOf(now, inNow)];
  const shared = lengthOf(both.flat().filter((stretch) => !stretch.isChanged));
  return shared > 0 && shared >= LEAST_SHARED * lengthOf(both.flat()) ? both : null;
}

/**
 * The stretches of those lines of a hunk that replace a similar line, or are replaced by one.
 * @param {string[]} hunk Each line starts with its sign.
 * @returns {Map<number, Stretch[]>} By the line's index.
 */
export function changedWords(hunk) {
  const found = new Map();
  let added = 0;
  for (const [removed, line] of hunk.entries()) {
    if (line[0] !== "-") continue;
    added = Math.max(added, removed);
    // Once the added lines are used up, those of the next change must not be taken for them.
    if (added > removed && hunk[added]?.[0] !== "+") continue;
    while (hunk[added]?.[0] === "-" || hunk[added]?.[0] === "\\") added++;
    for (let tried = added; tried < added + LOOK_AHEAD && hunk[tried]?.[0] === "+"; tried++) {
      const both = compared(line.slice(1), hunk[tried].slice(1));
      if (!both) continue;
      found.set(removed, both[0]).set(tried, both[1]);
      added = tried + 1;
      break;
    }
  }
  return found;
}
