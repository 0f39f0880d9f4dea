// The token that the server asks for. Local storage belongs to one port, unlike a cookie, and all its tabs share it.

const KEY = "dsh-chat-viewer.token";

/** @type {string | null} The token, if storage is switched off. It holds until the page is left. */
let unstored = null;

/** The token. It is read for each request, since a restarted viewer opens a new tab, which stores the new one. */
export function currentToken() {
  try {
    return unstored ?? localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/**
 * @param {string} token
 * @returns {boolean} Whether it will outlast the page.
 */
export function keepToken(token) {
  try {
    localStorage.setItem(KEY, token);
    unstored = null;
  } catch {
    unstored = token;
  }
  return unstored === null;
}

/** @param {string} text An address with a token, the line that the viewer printed, or the token alone. */
export function tokenIn(text) {
  const query = /\?token=[^\s#]*/.exec(text);
  return query ? (new URLSearchParams(query[0]).get("token") ?? "") : text.trim();
}
