import { element } from "../lib/dom";
import { loadScript, siteURL } from "../lib/page";

/** Sets a formula or a listing: job and result in package typeset. With no html, the text stays. */
export type Typesetter = (job: { tex?: string; syntax?: string; text: string }) => {
  html?: string;
  error?: string;
};

declare global {
  interface Window {
    /** Set by assets/typeset.js, unless the book was built without npm. */
    mazebookTypesetter?: Typesetter;
  }
}

let loading: Promise<void> | undefined;

function addMathStyle(): void {
  if (document.querySelector('link[href$="assets/math.css"]')) return;
  document.head.append(element("link", { rel: "stylesheet", href: siteURL("assets/math.css") }));
}

/** Sets the formulas and listings in root that are still plain. If it cannot, they stay readable as they are. */
export async function typeset(root: ParentNode): Promise<void> {
  const plain = "[data-tex], [data-syntax]";
  if (!root.querySelector(plain)) return;
  loading ??= loadScript("assets/typeset.js").catch(() => {
    loading = undefined;
  });
  await loading;
  for (const target of root.querySelectorAll<HTMLElement>(plain)) {
    const { tex, syntax } = target.dataset;
    const { html, error } = window.mazebookTypesetter?.({ tex, syntax, text: target.textContent }) ?? {};
    if (error) target.title = error;
    if (!html) continue;
    if (tex) addMathStyle();
    target.outerHTML = html;
  }
}
