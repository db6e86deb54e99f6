// Runs axe-core so that the time it takes grows slowly with the book.

async function violationsIn(context, options) {
  const { violations } = await axe.run(context, { ...options, resultTypes: ["violations"], preload: false, selectors: false });
  const where = `${location.pathname}, ${getComputedStyle(document.documentElement).colorScheme}`;
  return violations.map(
    ({ id, nodes }) => `${where}: ${id} at ${nodes.length} places, first ${nodes[0].html.slice(0, 200)}\n${nodes[0].failureSummary}`,
  );
}

// Returns the items that have a key which this tab has not met before, on any page.
function unmet(memory, items, keysOf) {
  const met = new Set(JSON.parse(sessionStorage[memory] ?? "[]"));
  const fresh = items.filter((item) => keysOf(item).filter((key) => !met.has(key) && met.add(key)).length > 0);
  sessionStorage[memory] = JSON.stringify([...met]);
  return fresh;
}

// All that a rule can tell of an element but its words: what it is, holds, refers to and looks like.
function shapeOf(element) {
  const attributes = [...element.attributes].map(({ name, value }) => {
    if (name === "id") return `id ${document.getElementById(value) === element}`;
    if (/^(for|aria-(labelledby|describedby|controls))$/.test(name)) {
      return `${name} ${value.split(" ").map((id) => Boolean(document.getElementById(id)?.textContent.trim()))}`;
    }
    const isFree = /^(href|src|style|alt|title|placeholder|value|aria-(label|valuetext)|data-.*)$/.test(name);
    return `${name} ${isFree ? value.trim() !== "" : value}`;
  });
  const holds = new Set([...element.childNodes].map((node) => node.tagName ?? node.data.trim() !== ""));
  const scrolls = element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;
  const { color, backgroundColor, fontSize } = getComputedStyle(element);
  const length = Math.min(element.textContent.trim().length, 2);
  return [element.tagName, attributes, [...holds].sort(), length, scrolls, color, backgroundColor, fontSize].join();
}

// A book repeats a few kinds of paragraph, cell and figure hundreds of times. This removes each block
// in which every element, with its ancestors, is like one that has been audited. Headings and
// landmarks stay, because their rules look at the whole page.
function dropRepeats() {
  const shapesIn = (element, path = "") => [
    path + shapeOf(element),
    ...(element.matches('svg[role="img"]') ? [] : [...element.children]).flatMap((child) =>
      shapesIn(child, `${path}${element.tagName} ${element.role} ${element.getAttribute("class")} > `),
    ),
  ];
  const global = "h1, h2, h3, h4, h5, h6, header, footer, nav, aside, section, [role=region]";
  const blocks = [...document.querySelectorAll(`article > :not(${global}, :has(${global}))`)];
  const fresh = unmet("shapes", blocks, shapesIn);
  for (const block of blocks) if (!fresh.includes(block)) block.remove();
  // The shapes within a picture are presentational, and axe cannot tell their contrast.
  for (const picture of document.querySelectorAll('svg[role="img"]')) picture.replaceChildren();
}

// Contrast is the slow rule, so each look (a tag, its type and colour, and all that is painted
// behind it) is checked once in a tab.
function auditColours(root) {
  const backdrops = new Map([[null, ""]]);
  const backdrop = (element) => {
    if (!backdrops.has(element)) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
      const own = `${backgroundColor} ${backgroundImage} ${opacity};`.replace("rgba(0, 0, 0, 0) none 1;", "");
      backdrops.set(element, backdrop(element.parentElement) + own);
    }
    return backdrops.get(element);
  };
  const fresh = unmet("looks", [...root.querySelectorAll(":not(svg *)")], (element) => {
    const hasText = [...element.childNodes].some((node) => node.data?.trim());
    if (!(hasText || element.value) || !element.checkVisibility({ visibilityProperty: true })) return [];
    const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(element);
    // axe passes over disabled controls and lone characters, so those stand only for their like.
    const exempt = [element.matches(":disabled, [inert] *"), element.textContent.trim().length < 2];
    return [[element.tagName, element.className, color, fontSize, fontWeight, textDecorationLine, exempt, backdrop(element)].join()];
  });
  return fresh.length === 0 ? [] : violationsIn(fresh, { runOnly: ["color-contrast", "link-in-text-block"] });
}

// Most elements are coloured tokens, which have no structure of their own.
function auditStructure(root) {
  for (const listing of root.querySelectorAll("pre > code")) listing.replaceChildren(listing.textContent);
  return violationsIn(root, { rules: { "color-contrast": { enabled: false } } });
}
