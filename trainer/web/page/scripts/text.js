// The page's words, from one file for each language in text/.

export const LANGUAGES = {
  en: "English (US)",
  "en-GB": "English (UK)",
  de: "Deutsch",
  es: "Español",
  fr: "Français",
  it: "Italiano",
  pl: "Polski",
};

let words = {};
export let language = null;

/** A region's file has only the texts that differ from its language's. */
const withoutRegion = (code) => code?.slice(0, 2);
const load = async (code) => (await fetch(`text/${code}.json`)).json();

/** Loads the first of the wished languages that the page has, or else English. */
export async function useLanguage(...wishes) {
  const chosen =
    wishes.flatMap((wish) => [wish, withoutRegion(wish)]).find((code) => code in LANGUAGES) ?? "en";
  if (chosen === language) return;
  words = Object.assign({}, ...(await Promise.all([...new Set([withoutRegion(chosen), chosen])].map(load))));
  language = document.documentElement.lang = chosen;
}

export const t = (key, values = {}) => (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name]);

const NOTHING = "–";
const format = (value, options) => (value == null ? NOTHING : value.toLocaleString(language, options));

export const number = (value, decimals = 0) =>
  format(value, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
export const percent = (share) => format(share, { style: "percent" });
/** @param {Intl.DateTimeFormatOptions} options */
export const day = (date, options = { dateStyle: "medium" }) => date.toLocaleDateString(language, options);
export const moment = (seconds) =>
  format(new Date(seconds * 1000), { dateStyle: "short", timeStyle: "short" });
export const dateOf = (isoDay) => new Date(`${isoDay}T12:00`);
export const byName = (one, other) => one.name.localeCompare(other.name, language, { numeric: true });

/** Either end may be open. */
export const daySpan = (first, last) =>
  [...new Set([first, last].map((each) => (each ? day(dateOf(each)) : "…")))].join(" – ");

function isoDayOf(date, later) {
  const utc = Date.UTC(date.getFullYear(), date.getMonth(), date.getDate() + later);
  return new Date(utc).toISOString().slice(0, 10);
}

export const daysAfter = (isoDay, days) => isoDayOf(dateOf(isoDay), days);
export const daysFromToday = (days) => isoDayOf(new Date(), days);
