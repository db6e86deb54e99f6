import { anchored, onArrival } from "../lib/arrival";
import { openDialog } from "../lib/dialog";
import { element, find } from "../lib/dom";
import { lang, loadScript, siteURL } from "../lib/page";
import { translator } from "../lib/translate";
import { type Hit, type IndexedPage, search } from "../model/search";
import { cellStore } from "../work/store";
import messages from "./messages.json";
import { describePassage, showPassage } from "./passage";

declare global {
  interface Window {
    /** Set by assets/search-index.js. */
    mazebookIndex?: IndexedPage[];
  }
}

const t = translator(messages);
const maxShown = 40;
/** How many characters of an excerpt stand before and after the first match, and may go to end on a word. */
const context = { before: 30, after: 110, word: 20 };

function excerpt({ passage: { text }, shown }: Hit): (Node | string)[] {
  const first = Math.max(0, text.search(shown));
  const earliest = Math.max(0, first - context.before);
  const from = earliest === 0 ? 0 : earliest + text.slice(earliest, first).search(/\s/) + 1;
  const latest = first + context.after;
  const lastSpace = text.lastIndexOf(" ", latest);
  const part = text.slice(
    from,
    latest < text.length && lastSpace > latest - context.word ? lastSpace : latest,
  );
  const pieces = part.split(new RegExp(`(${shown.source})`, shown.flags));
  return [
    from > 0 ? "… " : "",
    ...pieces.map((piece, i) => (i % 2 === 1 ? element("mark", {}, piece) : piece)),
    from + part.length < text.length ? " …" : "",
  ];
}

/** Whether the passage explains a prediction that the reader has yet to answer. */
function isSpoiler({ page, passage: { veil } }: Hit): boolean {
  const name = decodeURIComponent(page.url.replace(/^.*\/|\.html$/g, ""));
  return veil !== undefined && cellStore.get([name, veil]).prediction === undefined;
}

function result(hit: Hit): HTMLElement {
  const { page, passage } = hit;
  const spoiler = isSpoiler(hit);
  const anchor = spoiler ? `question:${passage.veil}` : passage.anchor;
  const values = spoiler ? new URLSearchParams() : describePassage(hit);
  const href =
    siteURL(page.url) + String(values).replace(/^./, "?$&") + (anchor && `#${encodeURIComponent(anchor)}`);
  const within = [page.part, passage.heading && page.title].filter(Boolean).join(" › ");
  const place = [passage.heading || page.title, ...(within ? [" ", element("small", {}, within)] : [])];
  const text = spoiler
    ? element("i", { lang }, t("spoiler"))
    : element(passage.code ? "samp" : "span", {}, ...excerpt(hit));
  const link = element("a", { href, lang: page.lang }, element("b", {}, ...place), text);
  link.addEventListener("click", (event) => {
    // Loading this page again would lose its runs.
    if (link.pathname !== location.pathname || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    link.closest("dialog")?.close(); // first, or it would take the focus back from the anchor
    location.hash = link.hash;
    requestAnimationFrame(() => showPassage(anchored(), values));
  });
  return element("li", {}, link);
}

/** Up and Down walk from the field through the results; Enter in the field takes the first. */
function onKey(event: KeyboardEvent, field: HTMLElement, list: HTMLElement): void {
  // While an IME composes, these are its keys. Safari says so only by key code.
  if (event.isComposing || event.keyCode === 229) return;
  const stops = [field, ...list.querySelectorAll("a")];
  const at = stops.indexOf(document.activeElement as HTMLElement);
  if (event.key === "ArrowDown") stops[at + 1]?.focus();
  else if (event.key === "ArrowUp") stops[at - 1]?.focus();
  else if (event.key === "Enter" && at === 0) stops[1]?.click();
  else return;
  event.preventDefault();
}

let lastQuery = "";

function openSearch(): void {
  const field = element("input", {
    type: "text",
    enterkeyhint: "search",
    "aria-label": t("search"),
    placeholder: t("placeholder"),
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    autofocus: "",
  });
  const status = element("p", { class: "search-status", role: "status" }, t("loading"));
  const list = element("ol", { class: "search-results" });
  const dialog = openDialog("search", t("search"), field, status, list);

  const show = (): void => {
    lastQuery = field.value;
    if (!window.mazebookIndex) return;
    const found = search(window.mazebookIndex, field.value, lang);
    const hits = [...found.filter((hit) => !isSpoiler(hit)), ...found.filter(isSpoiler)];
    list.replaceChildren(...hits.slice(0, maxShown).map(result));
    const count = hits.length;
    const key = count === 0 ? "none" : count > maxShown ? "many" : "found";
    status.textContent = field.value.trim() === "" ? t("keys") : t(key, { count, shown: maxShown });
  };
  const failed = (): void => {
    status.textContent = t("failed");
  };
  field.value = lastQuery;
  field.select();
  field.addEventListener("input", show);
  dialog.addEventListener("keydown", (event) => onKey(event, field, list));
  list.addEventListener("click", () => dialog.close());
  if (window.mazebookIndex) show();
  else loadScript("assets/search-index.js").then(() => (window.mazebookIndex ? show() : failed()), failed);
}

/** The top bar's search button, and Ctrl+K. */
export function attachSearch(): void {
  onArrival("find", (values) => showPassage(anchored(), values));
  find(document, '[data-action="search"]').addEventListener("click", openSearch);
  addEventListener("keydown", (event) => {
    // By its place, because with a Korean layout the key is ㅏ.
    const isK = event.key === "k" || (event.code === "KeyK" && !/^[a-z]$/i.test(event.key));
    if (!isK || !(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
    event.preventDefault();
    if (!document.querySelector("dialog")) openSearch();
  });
}
