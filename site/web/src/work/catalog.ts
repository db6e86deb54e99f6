import { lang, siteURL } from "../lib/page";

/** What work can belong to, in either language: the builder writes this in data-catalog. */
interface Catalog {
  book: string;
  /** This page's name, or empty where no work is done. */
  page: string;
  /** The name of the notebook's page. */
  notebook: string;
  pages: Record<string, CatalogPage>;
}

interface CatalogPage {
  languages: string[];
  cells: string[];
  exercises: string[];
}

const catalog: Catalog = JSON.parse(document.body.dataset.catalog ?? "");

export const { book, page: thisPage } = catalog;
export const pages: ReadonlyMap<string, CatalogPage> = new Map(Object.entries(catalog.pages));

/** Firefox gives each page of a folder a storage of its own. */
export const storedPerPage = location.protocol === "file:" && navigator.userAgent.includes("Firefox/");

export const notebookHash = "#notebook=";

export function notebookURL(id?: string): string {
  return pageURL(catalog.notebook) + (id ? notebookHash + encodeURIComponent(id) : "");
}

/** The address of a page, in the reader's language if it has been translated. */
export function pageURL(name: string): string | undefined {
  const languages = pages.get(name)?.languages;
  return (
    languages && siteURL(`${languages.includes(lang) ? lang : languages[0]}/${encodeURIComponent(name)}.html`)
  );
}
