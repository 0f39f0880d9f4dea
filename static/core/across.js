// Keeps a view of all sessions up to date.

import { codeOf, isCutOff, Latest } from "./api.js";
import { state } from "./store.js";

/** The pause between two queries. Agents at work change the sessions several times a second. */
const REFRESH_MS = 2000;

/**
 * A query that is repeated while logs are still being read, and after any of them has changed.
 * @template {{ complete: boolean }} Reply
 */
export class QueryAcrossSessions {
  #latest = new Latest();
  #timer = 0;
  /** The list's revision when it last asked. */
  #revision = "";
  #ask;
  #draw;
  #drawFailure;

  /**
   * @param {() => Promise<Reply>} ask
   * @param {(reply: Reply) => void} draw
   * @param {(error: Error) => void} drawFailure It is not called if the page is cut off: the banner says that.
   */
  constructor(ask, draw, drawFailure) {
    this.#ask = ask;
    this.#draw = draw;
    this.#drawFailure = drawFailure;
  }

  async run() {
    const isCurrent = this.#latest.start();
    this.#revision = state.chatsRevision;
    clearTimeout(this.#timer);
    let isSettled = true;
    try {
      const reply = await this.#ask();
      isSettled = reply.complete;
      if (isCurrent()) this.#draw(reply);
    } catch (error) {
      isSettled = ["bad_request", "not_found"].includes(codeOf(error));
      if (isCurrent() && !isCutOff(error)) this.#drawFailure(/** @type {Error} */ (error));
    }
    if (isCurrent()) this.#runWhenStale(isSettled);
  }

  stop() {
    this.#latest.cancel();
    clearTimeout(this.#timer);
  }

  /** @param {boolean} isSettled */
  #runWhenStale(isSettled) {
    this.#timer = setTimeout(() => {
      const isStale = !isSettled || this.#revision !== state.chatsRevision;
      if (isStale && !document.hidden) this.run();
      else this.#runWhenStale(isSettled);
    }, REFRESH_MS);
  }
}

/**
 * How many logs a reply lacks. Only those that were never read count: a session at work is always a moment ahead.
 * @param {{ complete: boolean }} reply
 */
export const unreadCount = ({ complete }) =>
  complete ? 0 : [...state.chats.values()].filter((chat) => chat.state === null).length;
