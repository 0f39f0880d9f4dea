// The token that the server asks for. Local storage belongs to one port, unlike a cookie, and all its tabs share it.

const KEY = "dsh-chat-viewer.token";

/** @type {string | null} With storage switched off, the token holds until the page is left. */
let unstored = null;

/** It is read for each request, so that a tab takes up the token with which a restarted viewer has opened another. */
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
