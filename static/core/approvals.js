// What a waiting session asks to have approved. The list of sessions has only the reason that DSH gave.

import { exactJson } from "render/json-exact.js";
import { asObject, asText } from "render/values.js";
import { api } from "./api.js";

/** @type {Map<string, { since: number | null, text: Promise<string> }>} Each session's latest approval. */
const fetched = new Map();

/** @param {string} sid */
async function fetchCallText(sid) {
  const last = (await api("GET /api/chats/{sid}/questions", { sid })).questions.at(-1);
  if (!last) return "";
  const { waiting_arguments: given, waiting_for: wait } = await api("GET /api/turn/{sid}/{seq}", {
    sid,
    seq: last.seq,
  });
  if (given === null || wait?.kind !== "approval") return "";
  const { command, file_path: path } = asObject(given);
  return asText(command) || `${wait.tool ?? ""} ${asText(path) || exactJson(given)}`.trim();
}

/**
 * The command that awaits approval, or else the tool with its file or its arguments. It is empty if there is none.
 * @param {Api.Chat} chat
 */
export async function callToApprove({ id, waiting_for: wait }) {
  if (wait?.kind !== "approval") return "";
  const known = fetched.get(id);
  const text = known?.since === wait.since ? known.text : fetchCallText(id);
  fetched.set(id, { since: wait.since, text });
  return text.catch(() => {
    fetched.delete(id);
    return ""; // the reason is shown without it
  });
}
