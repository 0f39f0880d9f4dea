// The strip at the top of the Conversation tab: the switch between its modes, and what helps in a long scroll.

import { t } from "i18n";
import { byId, el } from "render/dom.js";
import { icon } from "render/icons.js";
import { triggerText } from "render/question.js";
import { sync } from "render/sync.js";
import { button } from "render/widgets.js";
import { questionHref } from "../../core/address.js";

const NOTE_MS = 2500;

export class ModeBar {
  #reminder = el("div", { class: "reminder" });
  #note = el("span", { class: "mode-note", role: "status" });
  #noteTimer = 0;
  #answerButton;
  #orderButton;
  #failureButton;

  /** @param {{ setInOrder: (inOrder: boolean) => void, nextFailure: () => void }} actions */
  constructor({ setInOrder, nextFailure }) {
    const failureLabel = t("failure.next");
    this.#answerButton = button(t("mode.answer"), () => setInOrder(false));
    this.#orderButton = button(t("mode.order"), () => setInOrder(true));
    this.#failureButton = button([icon("down"), el("span", {}, failureLabel)], nextFailure, {
      class: "button next-failure",
      title: `${failureLabel} (f)`,
      "aria-label": failureLabel,
      hidden: true,
    });
    const modes = el(
      "div",
      { class: "modes", role: "group", "aria-label": t("mode") },
      this.#answerButton,
      this.#orderButton,
    );
    this.element = el(
      "div",
      { class: "mode-bar" },
      el("div", {}, this.#reminder, this.#note, this.#failureButton, modes),
    );
  }

  /** @param {{ inOrder: boolean, hasFailures: boolean }} state */
  update({ inOrder, hasFailures }) {
    this.#answerButton.setAttribute("aria-pressed", String(!inOrder));
    this.#orderButton.setAttribute("aria-pressed", String(inOrder));
    this.#failureButton.hidden = !(inOrder && hasFailures);
  }

  /**
   * Repeats the question whose text has scrolled away, as a link back to it.
   * @param {string} sid
   * @param {Api.QuestionRow | null} question
   */
  remindOf(sid, question) {
    this.element.classList.toggle("is-over-text", byId("reader").scrollTop > 0);
    if (!question) {
      sync(this.#reminder, []);
      return;
    }
    const text = question.text || (question.kind === "auto" ? triggerText(question.trigger) : t("question.no_text"));
    const build = () =>
      el("a", { class: "line", href: questionHref(sid, question) }, el("strong", {}, question.number), text);
    sync(this.#reminder, [{ key: `${question.seq}`, shows: text, build }]);
  }

  /**
   * Shows a note in the bar for a moment.
   * @param {string} text
   */
  say(text) {
    clearTimeout(this.#noteTimer);
    this.#note.textContent = text;
    this.#noteTimer = setTimeout(() => this.#note.replaceChildren(), NOTE_MS);
  }
}
