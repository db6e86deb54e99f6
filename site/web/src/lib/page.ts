// What the builder says about this page, on its <html> element.

export type Lang = "ko" | "en";

const html = document.documentElement;

export const lang: Lang = html.lang === "ko" ? "ko" : "en";

/** Whether the playground serves this page, and so answers its API calls. */
export const served: boolean = html.hasAttribute("data-served");

/** Resolves a path from the top of the book, wherever the book is hosted. */
export function siteURL(path: string): string {
  return new URL((html.dataset.root ?? "") + path, location.href).href;
}

/** Loads a classic script: modules and fetch do not work from file://. */
export function loadScript(path: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = siteURL(path);
    script.onload = () => resolve();
    script.onerror = () => reject(new Error(`cannot load ${path}`));
    document.head.append(script);
  });
}
