// What redaction has found, in the export dialog. An entry can be unticked, and a word added.

import { t } from "i18n";
import { el, setChildren } from "render/dom.js";
import { button, callout } from "render/widgets.js";
import { api, Latest } from "../../core/api.js";

/** @type {Api.Secret["kind"][]} */
const KINDS = ["word", "key", "private_key", "jwt", "authorization", "password", "secret", "user", "email"];
const SHOWN_AT_ONCE = 100;

export class SecretsPanel {
  #list = el("div", { class: "secrets" });
  #count = el("p", { role: "status" });
  #latest = new Latest();
  /** @type {Set<string>} */
  #kept = new Set();
  /** @type {Set<string>} */
  #words = new Set();
  #changed;

  /** @param {(wordsChanged: boolean) => void} changed */
  constructor(changed) {
    this.#changed = changed;
    const caveat = el("p", { class: "remark" }, t("redact.caveat"));
    this.element = el("div", { class: "redaction" }, this.#count, this.#list, this.#wordBox(), caveat);
  }

  /** The export's parameters for what was unticked and added. */
  get params() {
    return { keep: [...this.#kept].join("\n"), mask: [...this.#words].join("\n") };
  }

  /**
   * @param {import("../../core/api.js").Params} params The export's parameters.
   * @param {boolean} withPersonal
   */
  async load(params, withPersonal) {
    const isCurrent = this.#latest.start();
    setChildren(this.#count, el("span", { class: "busy" }, t("redact.looking")));
    try {
      const reply = await api("GET /api/chats/{sid}/secrets", { ...params, mask: this.params.mask });
      if (!isCurrent()) return;
      const found = reply.found.filter(({ kind }) => withPersonal || (kind !== "user" && kind !== "email"));
      found.sort((one, other) => KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind));
      setChildren(this.#count, t(found.length > 0 ? "redact.found" : "redact.none", { n: found.length }));
      this.#draw(found, SHOWN_AT_ONCE);
    } catch (error) {
      if (!isCurrent()) return;
      setChildren(this.#count, callout("bad", error instanceof Error && error.message));
      setChildren(this.#list);
    }
  }

  /**
   * @param {Api.Secret[]} found
   * @param {number} shown
   */
  #draw(found, shown) {
    const rows = found.slice(0, shown).map((secret) => this.#row(secret));
    const showMore = () => this.#draw(found, shown + SHOWN_AT_ONCE);
    const more = found.length > shown && button(t("redact.more", { n: found.length - shown }), showMore);
    setChildren(this.#list, rows, more);
  }

  /** @param {Api.Secret} secret */
  #row({ id, kind, text, placeholder }) {
    const onchange = () => {
      if (input.checked) this.#kept.delete(id);
      else this.#kept.add(id);
      this.#changed(false);
    };
    /** @type {HTMLInputElement} */
    const input = el("input", { type: "checkbox", checked: !this.#kept.has(id), onchange });
    return el(
      "label",
      { class: "choice secret", title: placeholder },
      input,
      el("code", { class: "line" }, text),
      el("span", { class: "muted" }, t(`secret.${kind}`)),
    );
  }

  #wordBox() {
    // A word that is typed counts once the box is left, so that Download does not pass over it.
    const onchange = () => {
      const word = input.value.trim();
      input.value = "";
      if (!word) return;
      this.#words.add(word);
      this.#changed(true);
    };
    /** @type {HTMLInputElement} */
    const input = el("input", { type: "text", placeholder: t("redact.add"), "aria-label": t("redact.add"), onchange });
    return el("label", { class: "search-box" }, input);
  }
}
