// Turns TeX into MathML and colours listings. It is bundled apart, as assets/typeset.js, and uses no
// DOM: the builder runs it in node, and a page loads it for whatever the builder has not done.
import hljs from "highlight.js/lib/common";
import dart from "highlight.js/lib/languages/dart";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import dos from "highlight.js/lib/languages/dos";
import haskell from "highlight.js/lib/languages/haskell";
import nginx from "highlight.js/lib/languages/nginx";
import powershell from "highlight.js/lib/languages/powershell";
import scala from "highlight.js/lib/languages/scala";
import temml from "temml";
import type { Typesetter } from "./typeset";

for (const [name, language] of Object.entries({ dart, dockerfile, dos, haskell, nginx, powershell, scala })) {
  hljs.registerLanguage(name, language);
}
hljs.registerAliases(["python3", "py3", "pypy", "pypy3"], { languageName: "python" });

/** The book's few colours, by the library's scope. */
const colours: Record<string, string> = {
  comment: "comment",
  keyword: "keyword",
  meta: "keyword",
  name: "keyword",
  section: "keyword",
  "selector-tag": "keyword",
  deletion: "keyword",
  type: "type",
  built_in: "type",
  attr: "type",
  attribute: "type",
  "title class_": "type",
  string: "string",
  regexp: "string",
  addition: "string",
  number: "number",
  literal: "number",
};

/** Gives the markup of highlight in package pages: a span for each line, and no token inside another. */
function colour(syntax: string, source: string): string {
  // On GitHub "shell" is a script. To the library it is a session with prompts.
  const language = syntax === "shell" ? "bash" : syntax;
  const open: (string | undefined)[] = [];
  let html = "";
  for (const [part, scope] of hljs
    .highlight(source, { language, ignoreIllegals: true })
    .value.matchAll(/<span class="(?:hljs-)?([^"]*)">|<\/span>|\n|[^<\n]+/g)) {
    const token = open.at(-1);
    if (scope !== undefined) open.push(scope === "subst" ? undefined : (colours[scope] ?? token));
    else if (part === "</span>") open.pop();
    else html += token && part !== "\n" ? `<span class="tok-${token}">${part}</span>` : part;
  }
  return html.replace(/[^\n]*\n/g, '<span class="line">$&</span>');
}

function mathML(tex: string, displayMode: boolean): string {
  // Untrusted, it refuses \href, \class and their like. The rest bound a formula's size.
  const limits = { trust: false, maxExpand: 1000, maxSize: [20, 400] as [number, number] };
  const math = temml.renderToString(tex, { displayMode, throwOnError: true, wrap: "tex", ...limits });
  const kind = displayMode ? 'class="math display" tabindex="0"' : 'class="math"';
  // The TeX goes along when a lesson is copied to a notebook.
  return `<span ${kind} data-source="${encodeURIComponent(tex)}">${math}</span>`;
}

const typesetter: Typesetter = ({ tex, syntax, text }) => {
  try {
    if (tex) return { html: mathML(text, tex === "display") };
    return syntax && hljs.getLanguage(syntax) ? { html: colour(syntax, text) } : {};
  } catch (error) {
    return {
      error: String(error instanceof Error ? error.message : error)
        .replace(/ at (position|end).*/s, "")
        .trim(),
    };
  }
};

Object.assign(globalThis, { mazebookTypesetter: typesetter });
