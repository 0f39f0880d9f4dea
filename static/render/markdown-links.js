// Where a bare address ends. Chinese prose follows it with no space between, yet its path may be Chinese too.

const MAX_ADDRESS_CHARACTERS = 2000;
/** Chinese punctuation ends an address, as a space does. */
const UNBROKEN = /^[^\s<\u3000-\u303f\uff00-\uffef“”‘’…—]*/;
const CHINESE = /\p{Script=Han}+/gu;

const HAS_A_PATH = /^(?:https?:\/\/)?[^/:]+(?::\d+)?[/?#]/i;
const PATH_GOES_ON = /^(?:\/|\.[a-z][a-z0-9]{1,4}\b)/i;
const SEPARATORS = "/=#_-+(";
/** A part of a path, or a parameter, that is followed by a title or a search term. */
const TITLE_FOLLOWS = /\/(?:wiki|item|tags?|topics?|category|categories|search)\/|[?&](?:q|wd|query|keyword|title)=/i;
const PROSE_WORD = /了解|查看|获取|即可|就行|就可以|就能|可以|这个/;

/**
 * How many characters of a run of Chinese belong to the address.
 * @param {string} before The address so far.
 * @param {string} run
 * @param {string} after
 */
function lengthInAddress(before, run, after) {
  const last = before.slice(-1);
  const followsSeparator = SEPARATORS.includes(last);
  const followsWord = /[A-Za-z0-9]/.test(last);
  if (!HAS_A_PATH.test(before)) return followsSeparator ? run.length : 0; // a host is Chinese from its start, or not at all
  if (!followsSeparator && !followsWord) return 0;
  if (PATH_GOES_ON.test(after)) return run.length;

  const part = before.slice(before.lastIndexOf("/"));
  const isInAName = followsSeparator || TITLE_FOLLOWS.test(before) || /\p{Script=Han}/u.test(part);
  if (!isInAName) return 0;
  const proseStart = run.search(PROSE_WORD);
  if (proseStart >= 0) return proseStart;
  const joinsNextAddress = /^https?:/i.test(after);
  return joinsNextAddress ? run.length - 1 : run.length;
}

/**
 * The start of the text, cut where Chinese prose or punctuation begins.
 * @param {string} text It starts with an address.
 */
export function bareAddress(text) {
  const candidate = UNBROKEN.exec(text.slice(0, MAX_ADDRESS_CHARACTERS))?.[0] ?? "";
  for (const { 0: run, index } of candidate.matchAll(CHINESE)) {
    const length = lengthInAddress(candidate.slice(0, index), run, candidate.slice(index + run.length));
    if (length < run.length) return candidate.slice(0, index + length);
  }
  return candidate.length < MAX_ADDRESS_CHARACTERS ? candidate : text;
}
