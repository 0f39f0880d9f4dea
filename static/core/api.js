// The only module that talks to the server.

import { t } from "i18n";
import { parseJson } from "render/json-exact.js";
import { currency } from "./settings.js";
import { currentToken } from "./token.js";
import { zone } from "./zone.js";

/** @typedef {Api.ErrorDetail["code"] | "offline"} ErrorCode */
/** @typedef {Record<string, Key | null | undefined>} Params */

export class ApiError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {string[]} [files] For a refused patch, the files that hold a credential.
   */
  constructor(code, message, files = []) {
    super(message);
    this.code = code;
    this.files = files;
  }
}

/**
 * A path with its query.
 * @param {Key[]} segments
 * @param {Params} [params] Those without a value are left out.
 */
export function pathWith(segments, params = {}) {
  const path = segments.map((segment) => `/${encodeURIComponent(segment)}`).join("");
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value != null && value !== "") query.append(name, String(value));
  }
  return query.size > 0 ? `${path}?${query}` : path;
}

/**
 * The address of a route. Parameters fill its `{placeholders}`, and the others go in the query.
 * @param {string} path
 * @param {Params} params
 */
export function routeUrl(path, params) {
  const query = { ...params };
  const segments = [];
  for (const segment of path.slice(1).split("/")) {
    if (segment.startsWith("{")) {
      const name = segment.slice(1, -1);
      segments.push(String(params[name]));
      delete query[name];
    } else {
      segments.push(segment);
    }
  }
  return pathWith(segments, query);
}

const ROUTES_WITH_DAYS = ["/api/overview", "/api/search", "/api/actions", "/api/digest"];

/**
 * The address of a route, with the page's currency and time zone.
 * @param {string} path
 * @param {Params} params
 */
function urlAsThePageSeesIt(path, params) {
  const own = {
    currency: currency() === "USD" ? null : currency(),
    zone: ROUTES_WITH_DAYS.includes(path) ? zone : null,
  };
  return routeUrl(path, { ...params, ...own });
}

/**
 * Calls a route, named as in docs/api.md, and gives its reply, with any costs in the page's currency. Throws an ApiError.
 * @template {keyof Api.Routes} Route
 * @param {Route} route
 * @param {Params} [params]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Api.Routes[Route]>}
 */
export async function api(route, params = {}, signal) {
  const [method, path] = route.split(" ");
  const url = urlAsThePageSeesIt(path, params);
  return request(url, { method, signal }, async (response) => parseJson(await response.text()));
}

/**
 * Calls a route whose reply is a file's text. Throws an ApiError.
 * @param {string} path
 * @param {Params} params
 */
export function apiText(path, params) {
  // `Response.text` would drop a byte order mark.
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return request(urlAsThePageSeesIt(path, params), {}, async (response) =>
    decoder.decode(await response.arrayBuffer()),
  );
}

/**
 * Fetches a download, with the name that the server gives it. Throws an ApiError.
 * @param {string} url
 */
export function apiFile(url) {
  return request(url, {}, async (response) => {
    const [, name] = (response.headers.get("Content-Disposition") ?? "").split("filename*=UTF-8''");
    // With its real type, an HTML export would be a page of our own origin for as long as it has an address.
    return new File([await response.blob()], decodeURIComponent(name), { type: "application/octet-stream" });
  });
}

/**
 * Fetches an image, since an `<img>` would not send the token. Gives a `data:` URL, or null if there is no image.
 * @param {string} url
 * @returns {Promise<string | null>}
 */
export async function apiImage(url) {
  const blob = await request(url, {}, (response) => response.blob()).catch(() => null);
  if (!blob) return null;
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return /** @type {string | null} */ (reader.result);
}

/**
 * Whether the server answers a request with this token.
 * @param {string} token
 */
export const isAdmitted = (token) => request("/api/changes", {}, async () => true, token).catch(() => false);

/**
 * @template Body
 * @param {string} url
 * @param {RequestInit} options
 * @param {(response: Response) => Promise<Body>} read
 * @param {string | null} [token]
 */
async function request(url, options, read, token = currentToken()) {
  /** @type {Api.ErrorReply} */
  let refusal;
  try {
    const response = await fetch(url, { ...options, headers: token ? { Authorization: `Bearer ${token}` } : {} });
    if (response.ok) return await read(response);
    refusal = await response.json();
  } catch {
    throw new ApiError("offline", t("error.offline"));
  }
  const { code, message } = refusal.error;
  const files = "files" in refusal.error ? refusal.error.files : [];
  throw new ApiError(code, code === "unauthorized" ? t("error.unauthorized") : message, files);
}

/**
 * @param {unknown} error
 * @returns {ErrorCode}
 */
export const codeOf = (error) => (error instanceof ApiError ? error.code : "internal");

/**
 * Whether the server is gone or asks for its token. The banner says so, and the page catches up once that is over.
 * @param {unknown} error
 */
export const isCutOff = (error) => ["offline", "unauthorized"].includes(codeOf(error));

/** Tells whether a piece of work is still the latest one, so that a slow reply cannot overwrite a later one. */
export class Latest {
  #newest = 0;

  /** Starts new work, which outdates all earlier work. Returns a test for whether it is still current. */
  start() {
    this.#newest += 1;
    const mine = this.#newest;
    return () => mine === this.#newest;
  }

  /** Outdates all work that is under way. */
  cancel() {
    this.#newest += 1;
  }
}
