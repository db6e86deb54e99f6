// Runs axe-core so that the time it takes grows slowly with the book.

async function violationsIn(context, options) {
  const { violations } = await axe.run(context, { ...options, resultTypes: ["violations"], preload: false, selectors: false });
  const where = `${location.pathname}, ${getComputedStyle(document.documentElement).colorScheme}`;
  return violations.map(
    ({ id, nodes }) => `${where}: ${id} at ${nodes.length} places, first ${nodes[0].html.slice(0, 200)}\n${nodes[0].failureSummary}`,
  );
}

// Contrast is the slow rule, and a book repeats a few looks thousands of times. So each look
// (a tag, its type and colour, and all that is painted behind it) is checked once in a tab.
function auditColours(root) {
  const seen = new Set(JSON.parse(sessionStorage.looks ?? "[]"));
  const backdrops = new Map([[null, ""]]);
  const backdrop = (element) => {
    if (!backdrops.has(element)) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
      const own = `${backgroundColor} ${backgroundImage} ${opacity};`.replace("rgba(0, 0, 0, 0) none 1;", "");
      backdrops.set(element, backdrop(element.parentElement) + own);
    }
    return backdrops.get(element);
  };
  const fresh = [...root.querySelectorAll(":not(svg *)")].filter((element) => {
    const hasText = [...element.childNodes].some((node) => node.data?.trim());
    if (!(hasText || element.value) || !element.checkVisibility({ visibilityProperty: true })) return false;
    const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(element);
    // axe passes over disabled controls and lone characters, so those stand only for their like.
    const exempt = [element.matches(":disabled, [inert] *"), element.textContent.trim().length < 2];
    const look = [element.tagName, element.className, color, fontSize, fontWeight, textDecorationLine, exempt, backdrop(element)].join();
    return !seen.has(look) && seen.add(look);
  });
  sessionStorage.looks = JSON.stringify([...seen]);
  return fresh.length === 0 ? [] : violationsIn(fresh, { runOnly: ["color-contrast", "link-in-text-block"] });
}

// Most elements are coloured tokens and the shapes within pictures, which have no structure of their own.
function auditStructure(root) {
  for (const listing of root.querySelectorAll("pre > code")) listing.replaceChildren(listing.textContent);
  for (const picture of root.querySelectorAll('svg[role="img"]')) picture.replaceChildren();
  return violationsIn(root, { rules: { "color-contrast": { enabled: false } } });
}
