// The search box above the questions, and the results that take their place.

import { t, term } from "i18n";
import { byId, el, setChildren } from "render/dom.js";
import { chatTitle, shortTime } from "render/format.js";
import { button, callout, emptyState, pathText, searchBox } from "render/widgets.js";
import { go, questionHref } from "../core/address.js";
import { api, codeOf, Latest } from "../core/api.js";
import { on, state } from "../core/store.js";
import { WindowedList } from "../core/windowed.js";
import { closeFind } from "../views/conversation/find.js";
import { mountQuestions } from "./questions.js";

const SCOPES = ["all", "q", "a", "reasoning", "tools"];
const TYPING_MS = 120;
const ASK_AGAIN_MS = 400;
const STALE_MS = 2000;
const LIMIT = 300;
const MAX_QUERY_CHARACTERS = 1000;

/** @param {Api.Hit} hit */
function snippet({ snippet: text, marks }) {
  const characters = [...text];
  /** @type {Child[]} */
  const parts = [];
  let at = 0;
  for (const [start, end] of marks) {
    parts.push(characters.slice(at, start).join(""), el("mark", {}, characters.slice(start, end).join("")));
    at = end;
  }
  return el("span", { class: "row-text snippet" }, parts, characters.slice(at).join(""));
}

/**
 * @param {Api.Hit} hit
 * @param {string} href
 * @param {boolean} current
 */
function hitRow(hit, href, current) {
  /** @param {MouseEvent} event */
  const again = (event) => href === location.hash && !event.ctrlKey && !event.metaKey && go(href);
  return el(
    "a",
    { class: "row hit", href, "aria-current": current && "page", onclick: again },
    el(
      "span",
      { class: "row-meta" },
      el("span", { class: "ordinal" }, hit.number),
      el(
        "span",
        { class: "line" },
        hit.part === "q" ? t("search.in_question") : hit.question || term("kind", hit.kind),
      ),
      el("time", {}, shortTime(hit.time)),
    ),
    snippet(hit),
  );
}

/** @param {string} sid */
function sessionHeading(sid) {
  const chat = state.chats.get(sid);
  return el(
    "div",
    { class: "hit-group" },
    el("h3", { class: "line" }, chat ? chatTitle(chat) : sid),
    chat?.cwd && pathText(chat.cwd),
  );
}

/** @param {Api.Results} results */
function tallyOf({ total, hits, capped, complete, searched, sessions }) {
  const found = capped ? t("search.capped", { shown: hits.length, n: total }) : t("search.total", { n: total });
  return [
    el("span", {}, found),
    !complete && el("span", { class: "busy" }, t("search.progress", { n: searched, m: sessions })),
  ];
}

/**
 * @param {string} label
 * @param {string} group
 * @param {string[]} values
 * @param {() => void} change
 */
const choice = (label, group, values, change) =>
  el(
    "select",
    { "aria-label": label, onchange: change },
    values.map((value) => el("option", { value }, term(group, value))),
  );

export function mountSearch() {
  const questions = mountQuestions();
  const scroller = el("div", { class: "pane-scroll", hidden: true });
  const list = new WindowedList(scroller);
  const status = el("div", { class: "search-status", role: "status" });
  const message = el("div");
  const box = searchBox(t("search"), () => start(TYPING_MS));
  const where = choice(t("search.where"), "where", ["all", "session"], () => start(0));
  const scope = choice(t("search.scope"), "scope", SCOPES, () => start(0));
  const latest = new Latest();
  let request = new AbortController();
  /** @type {{ results: Api.Results, scope: string } | null} */
  let shown = null;
  let searchedSid = state.place.sid;
  /** @type {"answered" | "asked" | "entered"} Enter, pressed before the results are in, waits for them. */
  let phase = "answered";
  let searchedRevision = "";

  /** @param {number} delay */
  function start(delay) {
    const isCurrent = latest.start();
    const searching = box.input.value.trim() !== "";
    request.abort();
    phase = searching ? "asked" : "answered";
    scroller.hidden = !searching;
    questions.element.hidden = searching;
    if (searching) {
      setTimeout(() => isCurrent() && ask(isCurrent, true), delay);
      return;
    }
    shown = null;
    closeFind();
    for (const part of [status, message]) setChildren(part);
    draw();
    questions.draw();
  }

  /** @param {() => boolean} isCurrent @param {boolean} first */
  async function ask(isCurrent, first) {
    [searchedSid, searchedRevision] = [state.place.sid, state.chatsRevision];
    const sid = where.value === "session" ? searchedSid : null;
    const params = { q: box.input.value, scope: scope.value, sid, inherited: sid && 1, limit: LIMIT };
    request = new AbortController();
    try {
      const results = await api("GET /api/search", params, request.signal);
      if (!isCurrent()) return;
      shown = { results, scope: params.scope };
      setChildren(status, tallyOf(results));
      setChildren(message, results.complete && !results.total && noHits());
      if (first) scroller.scrollTop = 0;
      if (phase === "entered") stepHit(0);
      askAgainSoon(isCurrent, results.complete);
    } catch (error) {
      if (!isCurrent()) return;
      shown = null;
      setChildren(status);
      setChildren(message, callout("bad", t(codeOf(error) === "bad_request" ? "search.too_long" : "error.offline")));
    }
    phase = "answered";
    draw();
  }

  /** @param {() => boolean} isCurrent @param {boolean} complete Complete results stand until some log changes. */
  function askAgainSoon(isCurrent, complete) {
    const again = () => {
      if (!isCurrent()) return;
      if (complete && (searchedRevision === state.chatsRevision || scope.value === "tools"))
        askAgainSoon(isCurrent, true);
      else ask(isCurrent, false);
    };
    setTimeout(again, complete ? STALE_MS : ASK_AGAIN_MS);
  }

  function noHits() {
    /** @param {HTMLSelectElement} select @param {string} value @param {string} label */
    const widen = (select, value, label) =>
      select.value !== value &&
      button(
        label,
        () => {
          select.value = value;
          start(0);
        },
        { class: "button framed" },
      );
    const asked = {
      text: box.input.value.trim(),
      scope: term("scope", scope.value),
      where: term("where", where.value),
    };
    const wider = [
      widen(where, "all", t("search.try_all")),
      widen(scope, "tools", t("search.try_tools")),
      widen(scope, "reasoning", t("search.try_reasoning")),
    ];
    return emptyState("search", t("search.none"), el("p", {}, t("search.none_detail", asked)), wider);
  }

  /** @param {Api.Hit} hit */
  function hrefOf(hit) {
    return questionHref(hit.sid, hit, { find: JSON.stringify(shown?.results.terms), in: shown?.scope });
  }

  function draw() {
    const groups = Map.groupBy(shown?.results.hits ?? [], (hit) => hit.sid);
    list.setRows(
      [...groups].flatMap(([sid, hits]) => [
        { key: `session ${sid}`, shows: state.chats.get(sid)?.loaded, height: 50, build: () => sessionHeading(sid) },
        ...hits.map((hit) => {
          const [href, current] = [hrefOf(hit), sid === state.place.sid && hit.seq === state.question?.seq];
          return {
            key: `${sid} ${hit.seq}`,
            shows: [hit, href, current],
            height: 84,
            build: () => hitRow(hit, href, current),
          };
        }),
      ]),
    );
  }

  /** @param {1 | 0 | -1} direction 0 is the first. Says whether there are results to step through. */
  function stepHit(direction) {
    const hits = shown?.results.hits ?? [];
    const at = hits.findIndex((hit) => hit.sid === state.place.sid && hit.seq === state.question?.seq);
    const next = hits[at < 0 || !direction ? 0 : at + direction];
    if (next) {
      go(hrefOf(next));
      list.reveal(`${next.sid} ${next.seq}`);
    }
    return hits.length > 0;
  }

  box.input.maxLength = MAX_QUERY_CHARACTERS;
  box.input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    if (phase === "answered") stepHit(event.shiftKey ? -1 : 1);
    else phase = "entered";
  });
  byId("sessions").addEventListener("click", ({ target }) => {
    // Whoever picks a session wants its questions, unless the search is to go on in it.
    if (!(target instanceof Element && target.closest("a")) || !box.input.value || where.value === "session") return;
    box.input.value = "";
    start(0);
  });
  box.element.append(el("kbd", { "aria-hidden": "true" }, "/"));
  scroller.append(list.element, message);
  byId("questions").setAttribute("aria-label", t("questions"));
  byId("questions").append(
    el("div", { class: "pane-head" }, box.element, el("div", { class: "search-options" }, where, scope), status),
    questions.element,
    scroller,
  );
  on(["question"], draw);
  on(["place"], () => where.value === "session" && searchedSid !== state.place.sid && start(0));
  return { input: box.input, stepHit };
}
