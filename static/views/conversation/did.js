// The line under a question that says what was run for it.

import { t } from "i18n";
import { actionLine } from "../../core/actions.js";
import { placeLink, questionHref } from "../../core/address.js";

/**
 * @param {string} sid
 * @param {Api.Answer} answer
 * @param {Api.ChangedFile[]} files Empty until they have been fetched.
 * @returns {import("render/sync.js").Part | null}
 */
export function didPart(sid, answer, files) {
  const actions = answer.ran;
  const count = answer.all_changed_files ?? answer.changed_files;
  if (actions.length === 0) return null;
  const words = count > 0 && t("count.files", { n: count });
  const build = () => {
    const href = files.length > 0 && questionHref(sid, answer, { file: files[0].path });
    return actionLine(sid, actions, href ? placeLink({}, href, words) : words);
  };
  return { key: "did", shows: [actions, count, files[0]?.path], build };
}
