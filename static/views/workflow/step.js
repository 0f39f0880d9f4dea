// An opened model call: its request, its response and its tools.

import { t } from "i18n";
import { outputBlock, textBlock } from "render/blocks.js";
import { cardParts } from "render/cards/card.js";
import { proseBlock } from "render/cards/dialogue.js";
import { el, fold, setChildren } from "render/dom.js";
import { compact } from "render/format.js";
import { jsonTree } from "render/json-tree.js";
import { attemptList, failureText } from "render/outcome.js";
import { sync } from "render/sync.js";
import { button, callout } from "render/widgets.js";
import { api, Latest } from "../../core/api.js";
import { renderContext } from "../../core/store.js";
import { contextPanel } from "./context.js";
import { isCompaction } from "./order.js";
import { RequestPanel } from "./request.js";
import { usageFigures } from "./summary.js";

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
 * @param {"filling" | "request" | "response" | "tools"} name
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
  #request = new RequestPanel(() => this.#fetch());
  #revision = "";
  #loaded = Promise.resolve();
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
  load(revision) {
    if (revision !== this.#revision) this.#loaded = this.#fetch();
    this.#revision = revision;
    return this.#loaded;
  }

  async #fetch() {
    const isCurrent = this.#latest.start();
    try {
      const last = this.#request.wantedCount;
      const detail = await api("GET /api/step/{sid}/{seq}", { sid: this.#sid, seq: this.#seq, last });
      if (isCurrent()) this.#show(detail);
    } catch (error) {
      const retry = button(t("retry"), () => this.#fetch());
      setChildren(this.#status, callout("bad", el("p", {}, error instanceof Error && error.message), retry));
    }
  }

  /** @param {Api.StepDetail} detail */
  #show(detail) {
    const { step, request, response, calls } = detail;
    const context = renderContext(this.#sid);
    const error = isCompaction(step) && step.error;
    const sizes = step.tools.map(
      ({ result_tokens: size }) => size !== null && t("card.size", { count: compact(size) }),
    );
    setChildren(this.#status);
    sync(this.#cards, cardParts(calls, context, sizes));
    this.#request.update(request, isCompaction(step));
    sync(this.#sections, [
      detail.context.length > 0 && section("filling", detail.context, () => contextPanel(this.#sid, detail)),
      section("request", null, () => this.#request.element),
      section("response", response, () =>
        error ? callout("bad", failureText(error)) : responsePanel(response, context),
      ),
      calls.length > 0 && section("tools", null, () => this.#cards),
    ]);
  }
}
