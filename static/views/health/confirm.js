// An action that writes in the DSH home: its offer, its confirmation, and a refusal.

import { t, term } from "i18n";
import { el, setChildren } from "render/dom.js";
import { button, callout } from "render/widgets.js";
import { codeOf } from "../../core/api.js";

/** @param {unknown} error */
function refusal(error) {
  const code = codeOf(error);
  // Only these refusals' messages say more than our own words for them.
  const saysMore = code === "cannot_write" || code === "beyond_salvage";
  const detail = saysMore && error instanceof Error && el("code", {}, error.message);
  return callout("bad", el("p", {}, term("refused", code)), detail);
}

/**
 * @param {"repair" | "salvage"} name The start of its words' keys.
 * @param {() => Promise<Child>} describe What it would do.
 * @param {() => Promise<void>} run
 */
export function confirmedAction(name, describe, run) {
  const controls = el("div", { class: "dialog-actions" });

  function offer() {
    setChildren(
      controls,
      button(t(name), () => attempt(ask), { class: "button primary" }),
    );
  }

  async function ask() {
    const plan = await describe();
    const cancel = button(t("cancel"), offer, { class: "button framed" });
    setChildren(
      controls,
      plan,
      cancel,
      button(t(`${name}.now`), () => attempt(run), { class: "button primary" }),
    );
    cancel.focus();
  }

  /** @param {() => Promise<void>} step */
  async function attempt(step) {
    setChildren(controls, el("p", { class: "busy" }, t(`${name}.running`)));
    try {
      await step();
    } catch (error) {
      setChildren(
        controls,
        refusal(error),
        button(t("retry"), () => attempt(step), { class: "button framed" }),
      );
    }
  }

  offer();
  return controls;
}
