// The search box above the questions. While it holds text, the hits take the questions' place.

import { t, term } from "i18n";
import { byId, el, isComposing, isInLink, setChildren } from "render/dom.js";
import { button, callout, emptyState, searchBox } from "render/widgets.js";
import { api, codeOf, Latest } from "../core/api.js";
import { on, state } from "../core/store.js";
import { closeFind } from "../views/conversation/find.js";
import { mountQuestions } from "./questions.js";
import { HitList } from "./search-results.js";

const SCOPES = ["all", "q", "a", "reasoning", "tools"];
const TYPING_PAUSE_MS = 120;
const REPEAT_INCOMPLETE_MS = 400;
const CHECK_COMPLETE_MS = 2000;
const MAX_HITS = 300;
const MAX_QUERY_CHARACTERS = 1000;

/** @param {Api.Results} results */
function statusOf({ total, hits, capped, complete, searched, sessions }) {
  const found = capped ? t("search.capped", { shown: hits.length, n: total }) : t("search.total", { n: total });
  return [
    el("span", {}, found),
    !complete && el("span", { class: "busy" }, t("search.progress", { n: searched, m: sessions })),
  ];
}

/**
 * @param {string} label
 * @param {string} group Of the words for the values.
 * @param {string[]} values
 * @param {() => void} change
 */
function dropdown(label, group, values, change) {
  const options = values.map((value) => el("option", { value }, term(group, value)));
  return el("select", { "aria-label": label, onchange: change }, options);
}

export function mountSearch() {
  const questions = mountQuestions();
  const scroller = el("div", { class: "pane-scroll", hidden: true });
  const hits = new HitList(scroller);
  const status = el("div", { class: "search-status", role: "status" });
  const message = el("div");
  const box = searchBox(t("search"), () => startSearch(TYPING_PAUSE_MS));
  const where = dropdown(t("search.where"), "where", ["all", "session"], () => startSearch(0));
  const scope = dropdown(t("search.scope"), "scope", SCOPES, () => startSearch(0));

  const latest = new Latest();
  let request = new AbortController();
  /** The open session, and the list's revision, at the last request. */
  let searched = { sid: state.place.sid, revision: "" };
  /** @type {"idle" | "waiting" | "waiting to open"} Enter, pressed early, opens the first hit once there is one. */
  let phase = "idle";

  /**
   * Drops the search that is under way, and starts one for what the controls now say.
   * @param {number} delay
   */
  function startSearch(delay) {
    const isCurrent = latest.start();
    request.abort();
    const hasText = box.input.value.trim() !== "";
    scroller.hidden = !hasText;
    questions.element.hidden = hasText;
    if (!hasText) {
      endSearch();
      return;
    }
    phase = "waiting";
    setTimeout(() => {
      if (isCurrent()) fetchHits(isCurrent, { isRepeat: false });
    }, delay);
  }

  function endSearch() {
    phase = "idle";
    closeFind();
    setChildren(status);
    setChildren(message);
    hits.clear();
    hits.draw();
    questions.draw();
  }

  /**
   * @param {() => boolean} isCurrent
   * @param {{ isRepeat: boolean }} options A repeat keeps the list where it is scrolled to.
   */
  async function fetchHits(isCurrent, { isRepeat }) {
    searched = { sid: state.place.sid, revision: state.chatsRevision };
    const sid = where.value === "session" ? searched.sid : null;
    // Within one session, the questions that it inherited from a fork's parent are searched too.
    const params = { q: box.input.value, scope: scope.value, sid, inherited: sid ? 1 : null, limit: MAX_HITS };
    request = new AbortController();
    try {
      const results = await api("GET /api/search", params, request.signal);
      if (!isCurrent()) return;
      hits.set(results, params.scope);
      setChildren(status, statusOf(results));
      setChildren(message, results.complete && results.total === 0 && noHits());
      if (!isRepeat) scroller.scrollTop = 0;
      if (phase === "waiting to open") hits.openFirst();
      repeatWhenStale(isCurrent, results.complete);
    } catch (error) {
      if (!isCurrent()) return;
      const reason = t(codeOf(error) === "bad_request" ? "search.too_long" : "error.offline");
      hits.clear();
      setChildren(status);
      setChildren(message, callout("bad", reason));
    }
    phase = "idle";
    hits.draw();
  }

  /**
   * Repeats an incomplete search soon, and a complete one when some log has changed.
   * @param {() => boolean} isCurrent
   * @param {boolean} complete
   */
  function repeatWhenStale(isCurrent, complete) {
    const check = () => {
      if (!isCurrent()) return;
      const logsChanged = searched.revision !== state.chatsRevision;
      const isCostly = scope.value === "tools"; // too much text to go through at every change
      if (!complete || (logsChanged && !isCostly)) fetchHits(isCurrent, { isRepeat: true });
      else repeatWhenStale(isCurrent, complete);
    };
    setTimeout(check, complete ? CHECK_COMPLETE_MS : REPEAT_INCOMPLETE_MS);
  }

  /**
   * A button that searches again with another choice, unless that is the current one.
   * @param {HTMLSelectElement} select
   * @param {string} value
   * @param {string} label
   */
  function suggestion(select, value, label) {
    if (select.value === value) return null;
    const choose = () => {
      select.value = value;
      startSearch(0);
    };
    return button(label, choose, { class: "button framed" });
  }

  function noHits() {
    const detail = t("search.none_detail", {
      text: box.input.value.trim(),
      scope: term("scope", scope.value),
      where: term("where", where.value),
    });
    return emptyState("search", t("search.none"), el("p", {}, detail), [
      suggestion(where, "all", t("search.try_all")),
      suggestion(scope, "tools", t("search.try_tools")),
      suggestion(scope, "reasoning", t("search.try_reasoning")),
    ]);
  }

  box.input.maxLength = MAX_QUERY_CHARACTERS;
  box.input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    if (phase === "idle") hits.step(event.shiftKey ? -1 : 1);
    else phase = "waiting to open";
  });
  // Whoever picks a session wants to see its questions, unless the search is to go on in it.
  byId("sessions").addEventListener("click", (event) => {
    if (isInLink(event.target) && box.input.value && where.value !== "session") {
      box.input.value = "";
      startSearch(0);
    }
  });
  on(["question"], () => hits.draw());
  on(["place"], () => {
    if (where.value === "session" && searched.sid !== state.place.sid) startSearch(0);
  });

  box.element.append(el("kbd", { "aria-hidden": "true" }, "/"));
  scroller.append(hits.element, message);
  const options = el("div", { class: "search-options" }, where, scope);
  byId("questions").setAttribute("aria-label", t("questions"));
  byId("questions").append(
    el("div", { class: "pane-head" }, box.element, options, status),
    questions.element,
    scroller,
  );
  return { input: box.input, hits };
}
