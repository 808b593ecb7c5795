// The page's languages. The source is in English, and languages/*.json have the others, keyed by that English.
//
// In a text, {name} stands for a value, and {name|# move|# moves} for a number with its plural: one form for each of
// the language's PLURALS, with the number at #. A {reason} is a message that is translated in its turn.

import { preferences } from "./storage.js";

export const LANGUAGES = { en: "English", de: "Deutsch", ru: "Русский", zh: "中文" };

const PLURALS = ["one", "few", "many", "other"];
const FIELD = /\{(\w+)(?:\|([^}]*))?\}/g;

async function load(code) {
  const address = new URL(`../languages/${code}.json`, import.meta.url);
  // The static site's worker keeps only what is fetched once it is in charge.
  navigator.serviceWorker?.addEventListener("controllerchange", () => fetch(address));
  return { code, ...(await (await fetch(address)).json()) };
}

const wanted = [preferences.get().language, ...navigator.languages.map((tag) => tag.split("-")[0]), "en"].find((code) =>
  Object.hasOwn(LANGUAGES, code),
);
const ENGLISH = { code: "en", texts: {}, messages: {} };
const catalogue = wanted === "en" ? ENGLISH : await load(wanted).catch(() => ENGLISH);

export const language = catalogue.code;

const plurals = new Intl.PluralRules(language);
const forms = PLURALS.filter((form) => plurals.resolvedOptions().pluralCategories.includes(form));

function filledIn(text, values) {
  return text.replace(FIELD, (_, name, choices) => {
    const value = name === "reason" ? translated(values.reason) : values[name];
    const shown = typeof value === "number" ? value.toLocaleString(language) : value;
    return choices ? choices.split("|")[forms.indexOf(plurals.select(value))].replace("#", shown) : shown;
  });
}

/** One of the page's own texts. It has to be a literal, so that the tests can find it. */
export const t = (text, values) => filledIn(catalogue.texts[text] ?? text, values);

const patterns = Object.entries(catalogue.messages).map(([english, own]) => {
  const source = english.replace(/[.*+?^$()[\]\\]/g, "\\$&").replace(FIELD, "(?<$1>.+?)");
  return [new RegExp(`^${source}$`, "s"), own];
});

/** What a back end has said in English: a name, or a reason. The first entry that fits counts. */
export function translated(message) {
  const [pattern, own] = patterns.find(([one]) => one.test(message)) ?? [];
  return pattern ? filledIn(own, pattern.exec(message).groups) : message;
}

/** The texts of index.html. */
export function translatePage() {
  document.documentElement.lang = language;
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const labels = ["title", "aria-label", "placeholder", "data-empty"].map((name) => node.getAttributeNode?.(name));
    for (const part of [node, ...labels].filter((one) => one?.nodeValue?.trim())) {
      part.nodeValue = part.nodeValue.replace(part.nodeValue.trim(), (text) => t(text));
    }
  }
}

export { letter } from "./board/words.js";

/** A square's name stays as it is. */
export const capitalised = (text) => text.replace(/^.(?!\d)/u, (first) => first.toUpperCase());

export const joinedNames = (items) => new Intl.ListFormat(language).format(items);

export const rounded = (number, digits = 1) => Number(number.toFixed(digits));

export const decimal = (number, digits, options) =>
  number.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits, ...options });

export const percent = (share, digits = 1) => decimal(share, digits, { style: "percent" });

export const moveName = (move) => (move === "pass" ? t("pass") : move);

export const moveCount = (count) => t("{count|# move|# moves}", { count });
