// One search's hits. They are fetched a page at a time, and kept up with the logs until the search is cancelled.

import { api, codeOf } from "../core/api.js";
import { state } from "../core/store.js";

/** @import { Params } from "../core/api.js" */

const FIRST_HITS = 100;
const FURTHER_HITS = 200;
const MAX_HITS_AT_ONCE = 2000;
/** The pause before an incomplete search is repeated. It is short, since the server waits if it has nothing new. */
const REPEAT_INCOMPLETE_MS = 30;
const CHECK_COMPLETE_MS = 1500;
const RECONNECT_MS = 1000;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {Api.Hit} hit */
export const hitKey = (hit) => `${hit.sid} ${hit.seq} ${hit.call}`;

/**
 * The number of hits, once all logs have been searched.
 * @param {Params} params
 * @param {AbortSignal} signal
 */
export async function countHits(params, signal) {
  for (;;) {
    const { complete, total } = await api("GET /api/search", { ...params, order: "newest", limit: 1 }, signal);
    if (complete) return total;
    await pause(REPEAT_INCOMPLETE_MS);
  }
}

export class SearchRun {
  /** @type {Api.Results | null} The last reply, with all the hits that have been fetched. */
  results = null;
  /** @type {unknown} */
  error = null;
  #cancellation = new AbortController();
  signal = this.#cancellation.signal;
  /** The latest fetch. Fetches run one after another, since each builds on the hits of the one before. */
  #fetching = Promise.resolve();
  /** @type {Promise<void> | null} */
  #fetchingMore = null;
  #onChange;

  /**
   * @param {Params} params
   * @param {number} delay
   * @param {() => void} onChange
   */
  constructor(params, delay, onChange) {
    this.params = params;
    this.#onChange = onChange;
    this.#keepCurrent(delay);
  }

  cancel() {
    this.#cancellation.abort();
  }

  /** Fetches the next page, if there is one. */
  fetchMore() {
    if (!this.results?.capped) return Promise.resolve();
    this.#fetchingMore ??= this.#inTurn(async () => {
      await this.#fetchAfter(this.results?.hits ?? [], FURTHER_HITS);
    }).then(() => {
      this.#fetchingMore = null;
    });
    return this.#fetchingMore;
  }

  /** @param {number} delay */
  async #keepCurrent(delay) {
    await pause(delay);
    while (!this.signal.aborted) {
      const revision = state.chatsRevision;
      await this.#inTurn(() => this.#fetchAfter([], Math.max(FIRST_HITS, this.results?.hits.length ?? 0)));
      if (codeOf(this.error) === "bad_request") return;
      do await pause(this.#timeToWait());
      while (!this.signal.aborted && !this.#isStale(revision));
    }
  }

  #timeToWait() {
    if (this.error) return RECONNECT_MS;
    return this.results?.complete ? CHECK_COMPLETE_MS : REPEAT_INCOMPLETE_MS;
  }

  /** @param {string} revision The revision of the list of sessions when the hits were fetched. */
  #isStale(revision) {
    return !!this.error || !this.results?.complete || revision !== state.chatsRevision;
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#fetching = this.#fetching.then(async () => {
      try {
        await work();
        this.error = null;
      } catch (error) {
        this.error = error;
      }
      if (!this.signal.aborted) this.#onChange();
    });
    return this.#fetching;
  }

  /**
   * @param {Api.Hit[]} kept
   * @param {number} count How many hits to fetch after the kept ones.
   */
  async #fetchAfter(kept, count) {
    // A log that grows moves its hits to the top, so a later page may repeat some.
    const hits = new Map(kept.map((hit) => [hitKey(hit), hit]));
    const end = kept.length + count;
    let offset = kept.length;
    let page;
    do {
      const limit = Math.min(end - offset, MAX_HITS_AT_ONCE);
      page = await api("GET /api/search", { ...this.params, offset, limit }, this.signal);
      for (const hit of page.hits) hits.set(hitKey(hit), hit);
      offset += limit;
    } while (page.capped && offset < end);
    this.results = { ...page, hits: [...hits.values()] };
  }
}
