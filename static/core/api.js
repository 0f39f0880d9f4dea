// The only module that talks to the server.

import { t } from "i18n";

export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @typedef {Record<string, Key | null | undefined>} Params */

/**
 * @param {Key[]} segments
 * @param {Params} [params] Those without a value are left out.
 */
export function pathWith(segments, params = {}) {
  const given = Object.entries(params).filter(([, value]) => value != null && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `/${segments.map((segment) => encodeURIComponent(segment)).join("/")}${query && `?${query}`}`;
}

/**
 * @param {Key[]} segments The path after /api.
 * @param {Params} [params]
 * @param {RequestInit} [options]
 */
export async function api(segments, params, options) {
  let response;
  let body;
  try {
    response = await fetch(pathWith(["api", ...segments], params), options);
    body = await response.json();
  } catch {
    throw new ApiError("offline", t("error.offline"));
  }
  if (!response.ok) throw new ApiError(body.error.code, body.error.message);
  return body;
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof ApiError ? error.code : "internal");

/** Hands out tickets of which only the newest is valid, so that a slow reply cannot overwrite a later one. */
export class Latest {
  #newest = 0;

  ticket() {
    const mine = ++this.#newest;
    return () => mine === this.#newest;
  }
}
