// An opened model call: its request, its response and its tools.

import { t } from "i18n";
import { outputBlock, textBlock } from "render/blocks.js";
import { cardParts } from "render/cards/card.js";
import { proseBlock } from "render/cards/dialogue.js";
import { el, fold, setChildren } from "render/dom.js";
import { jsonTree } from "render/json-tree.js";
import { attemptList } from "render/outcome.js";
import { sync } from "render/sync.js";
import { button, callout } from "render/widgets.js";
import { api, Latest } from "../../core/api.js";
import { renderContext } from "../../core/store.js";
import { requestPanel } from "./request.js";
import { usageFigures } from "./summary.js";

const LAST_MESSAGES = 60;

/**
 * @param {Api.Response} response
 * @param {RenderContext} context
 */
function responsePanel({ reasoning, content, tool_calls, usage, attempts, interrupted, raw }, context) {
  const hasReplied = raw !== null;
  return [
    attempts.length > 0 &&
      callout("bad", el("strong", {}, t("attempts", { n: attempts.length })), attemptList(attempts)),
    !hasReplied && callout("quiet", t("response.none")),
    interrupted && callout("warn", t("response.interrupted")),
    reasoning && outputBlock(reasoning, t("reasoning"), "wrapped"),
    proseBlock(content, t("card.content"), context),
    tool_calls.map((call) => textBlock(call.arguments, [el("strong", {}, call.name), " ", call.id])),
    usage && usageFigures(usage),
    hasReplied && !usage && el("p", { class: "remark" }, t("response.no_usage")),
    hasReplied && fold({ class: "aside" }, t("response.raw"), () => jsonTree(raw)),
  ];
}

/**
 * @param {"request" | "response" | "tools"} name
 * @param {unknown} shows
 * @param {() => Child} content
 * @returns {import("render/sync.js").Part}
 */
function section(name, shows, content) {
  const build = () => {
    const heading = el("h3", {}, t(`step.${name}`));
    return el("section", { class: name }, heading, el("div", { class: "stack" }, content()));
  };
  return { key: name, shows, build };
}

export class StepBody {
  #sections = el("div", { class: "step-sections" });
  #status = el("div", {}, el("p", { class: "loading" }, t("loading")));
  element = el("div", { class: "step-body" }, this.#status, this.#sections);
  #cards = el("div", { class: "cards" });
  #latest = new Latest();
  #wantsAllMessages = false;
  #revision = "";
  #sid;
  #seq;

  /**
   * @param {string} sid
   * @param {Key} seq
   */
  constructor(sid, seq) {
    this.#sid = sid;
    this.#seq = seq;
  }

  /**
   * Fetches the step and shows it, unless this revision has been asked for already.
   * @param {string} revision
   */
  async load(revision) {
    if (revision === this.#revision) return;
    this.#revision = revision;
    const isCurrent = this.#latest.start();
    try {
      const last = this.#wantsAllMessages ? null : LAST_MESSAGES;
      const detail = await api("GET /api/step/{sid}/{seq}", { sid: this.#sid, seq: this.#seq, last });
      if (isCurrent()) this.#show(detail);
    } catch (error) {
      const retry = button(t("retry"), () => this.#reload());
      setChildren(this.#status, callout("bad", el("p", {}, error instanceof Error && error.message), retry));
    }
  }

  #reload() {
    const revision = this.#revision;
    this.#revision = "";
    return this.load(revision);
  }

  /** @param {Api.StepDetail} detail */
  #show({ request, response, calls }) {
    const context = renderContext(this.#sid);
    const loadAll = () => {
      this.#wantsAllMessages = true;
      this.#reload();
    };
    setChildren(this.#status);
    sync(this.#cards, cardParts(calls, context));
    sync(this.#sections, [
      section("request", [request.origins, request.recorded, request.config], () => requestPanel(request, loadAll)),
      section("response", response, () => responsePanel(response, context)),
      calls.length > 0 && section("tools", null, () => this.#cards),
    ]);
  }
}
