// An opened model call: its request, its response and its tools.

import { t } from "i18n";
import { outputBlock, textBlock } from "render/blocks.js";
import { cardParts } from "render/cards/card.js";
import { proseBlock } from "render/cards/dialogue.js";
import { el, fold, setChildren, sync } from "render/dom.js";
import { jsonTree } from "render/json-tree.js";
import { attemptList } from "render/outcome.js";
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
const responsePanel = ({ reasoning, content, tool_calls, usage, attempts, interrupted, raw }, context) => [
  attempts.length > 0 && callout("bad", el("strong", {}, t("attempts", { n: attempts.length })), attemptList(attempts)),
  !raw && callout("quiet", t("response.none")),
  interrupted && callout("warn", t("response.interrupted")),
  reasoning && outputBlock(reasoning, t("reasoning"), "wrapped"),
  proseBlock(content, t("card.content"), context),
  tool_calls.map((call) => textBlock(call.arguments, [el("strong", {}, call.name), " ", call.id])),
  usage ? usageFigures(usage) : !!raw && el("p", { class: "remark" }, t("response.no_usage")),
  !!raw && fold({ class: "aside" }, t("response.raw"), () => jsonTree(raw)),
];

export class StepBody {
  #sections = el("div", { class: "step-sections" });
  #status = el("div", {}, el("p", { class: "loading" }, t("loading")));
  element = el("div", { class: "step-body" }, this.#status, this.#sections);
  #cards = el("div", { class: "cards" });
  #latest = new Latest();
  #everyMessage = false;
  #loaded = "";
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

  /** @param {string} version Loading the same version again does nothing. */
  async load(version) {
    if (version === this.#loaded) return;
    this.#loaded = version;
    const isCurrent = this.#latest.start();
    try {
      const detail = await api("GET /api/step/{sid}/{seq}", {
        sid: this.#sid,
        seq: this.#seq,
        last: this.#everyMessage ? null : LAST_MESSAGES,
      });
      if (isCurrent()) this.#show(detail);
    } catch (error) {
      const again = button(t("retry"), () => this.#reload());
      setChildren(this.#status, callout("bad", el("p", {}, error instanceof Error && error.message), again));
    }
  }

  #reload() {
    const version = this.#loaded;
    this.#loaded = "";
    return this.load(version);
  }

  /** @param {Api.StepDetail} detail */
  #show({ request, response, calls }) {
    const context = renderContext(this.#sid);
    const loadAll = () => {
      this.#everyMessage = true;
      this.#reload();
    };
    /** @param {string} name @param {unknown} shows @param {() => Child} content */
    const section = (name, shows, content) => ({
      key: name,
      shows,
      build: () =>
        el("section", { class: name }, el("h3", {}, t(`step.${name}`)), el("div", { class: "stack" }, content())),
    });
    setChildren(this.#status);
    sync(this.#cards, cardParts(calls, context));
    sync(this.#sections, [
      section("request", [request.origins, request.recorded, request.config], () => requestPanel(request, loadAll)),
      section("response", response, () => responsePanel(response, context)),
      calls.length > 0 && section("tools", null, () => this.#cards),
    ]);
  }
}
