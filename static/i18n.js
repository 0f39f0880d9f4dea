// The interface's words. Log text is never translated.

import en from "locales/en.js";
import zh from "locales/zh.js";

/** @type {Record<string, { name: string, tag: string, words: Record<string, string> }>} */
export const LANGUAGES = {
  en: { name: "English", tag: "en", words: en },
  zh: { name: "中文", tag: "zh-CN", words: zh },
};

let current = "en";

/**
 * Sets the language: the chosen one, else the first of the browser's languages that we have.
 * @param {string | null} [chosen]
 */
export function setLanguage(chosen) {
  const wanted = [chosen ?? "", ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  current = wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
  document.documentElement.lang = locale();
}

export const language = () => current;
export const locale = () => LANGUAGES[current].tag;

/**
 * The words for a key, with `{placeholders}` filled in. Where they read "one|many", `n` or `count` chooses.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const forms = (LANGUAGES[current].words[key] ?? key).split("|");
  const form = String(values.n ?? values.count) === "1" ? forms[0] : forms[forms.length - 1];
  return form.replace(/\{(\w+)\}/g, (_, name) => formatted(values[name]));
}

/**
 * The words for a value from a log, or the value itself if it is new to us.
 * @param {string} group
 * @param {string | null} value
 */
export function term(group, value) {
  return LANGUAGES[current].words[`${group}.${value}`] ?? value ?? "–";
}

/**
 * A placeholder's value as text. A number gets commas between its thousands.
 * @param {string | number} value
 */
function formatted(value) {
  return typeof value === "number" ? String(value).replace(/\B(?=(\d{3})+$)/g, ",") : value;
}
