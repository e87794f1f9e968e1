// The page's words, from one file for each language in text/.

export const LANGUAGES = { en: "English", pl: "Polski", es: "Español" };

let words = {};
export let language = null;

/** Loads the first of the wished languages that the page has, or else English. */
export async function useLanguage(...wishes) {
  const chosen = wishes.map((wish) => wish?.slice(0, 2)).find((code) => code in LANGUAGES) ?? "en";
  if (chosen === language) return;
  words = await (await fetch(`text/${chosen}.json`)).json();
  language = document.documentElement.lang = chosen;
}

export const t = (key, values = {}) => (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name]);

const NOTHING = "–";
const format = (value, options) => (value == null ? NOTHING : value.toLocaleString(language, options));

export const number = (value, decimals = 0) =>
  format(value, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
export const percent = (share) => format(share, { style: "percent" });
export const day = (date, options = { dateStyle: "medium" }) => date.toLocaleDateString(language, options);
export const moment = (seconds) =>
  format(new Date(seconds * 1000), { dateStyle: "short", timeStyle: "short" });
export const dateOf = (isoDay) => new Date(`${isoDay}T12:00`);
