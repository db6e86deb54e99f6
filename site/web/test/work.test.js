import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { cellKind } from "../src/model/records";
import { lessonWork } from "../src/model/work";
import { FakeStorage, fieldsOf, picker, storeOn, textsOf } from "./storage";

const place = ["page", "cell"];
const samples = ["first", "second"];
const original = { source: "lesson", fingerprint: "f", samples: samples.map((text) => ({ text })) };

function openTab(storage) {
  const store = storeOn(storage);
  return { store, work: lessonWork(store, place, original) };
}

/** Plays random actions in two tabs. `written` is what the reader wrote and has not typed over or deleted. */
function play(seed) {
  const pick = picker(seed);
  const storage = new FakeStorage();
  const tabs = [openTab(storage), openTab(storage)];
  const written = new Set();
  let count = 0;
  const write = (over) => {
    written.delete(over);
    written.add(`mine ${++count}`);
    return `mine ${count}`;
  };
  const erase = (over, text) => {
    written.delete(over);
    return text;
  };
  const maybe = (make) => (pick([true, false]) ? make() : undefined);
  const actions = {
    typeSource: ({ work }) => work.typeSource(write(work.source)),
    typeOriginal: ({ work }) => work.typeSource(erase(work.source, original.source)),
    typeInput: ({ work }) => work.typeInput(write(work.stdin)),
    typeSample: ({ work }) => work.typeInput(erase(work.stdin, pick(samples))),
    typeShape: ({ work }) => work.setShape(write(work.draft.shape)),
    typeProblem: ({ work }) => work.setProblem(write(work.draft.problem), true),
    dropProblem: ({ work }) => work.setProblem(undefined, false),
    restoreShape: ({ work }) => work.setShape(undefined),
    pickSample: ({ work }) => work.pickInput(pick(samples)),
    pickOwn: ({ work }) => work.ownInput && work.pickInput(work.ownInput),
    random: ({ work }) => work.makeInput(`random ${++count}`),
    lend: ({ work }) => work.lendInput(`lent ${++count}`),
    reset: ({ work }) => work.reset(),
    solution({ work }) {
      work.reset();
      work.typeSource(erase(work.source, "solution"));
    },
    takeOriginal: ({ work }) => work.visiting || work.use({ ...work.draft, source: undefined }),
    restore({ work }) {
      const entry = pick(work.slot.get().earlier);
      if (entry && !work.visiting) work.restore(entry);
    },
    discard({ work }) {
      const entry = pick(work.slot.get().earlier);
      if (!entry || work.visiting) return;
      for (const text of fieldsOf(entry.draft)) written.delete(text);
      work.discard(entry.draft);
    },
    import({ store }) {
      const draft = {
        source: maybe(write),
        [pick(["stdin", "ownInput"])]: maybe(write),
        shape: maybe(write),
        problem: maybe(write),
      };
      const earlier = [{ draft: { source: write() }, why: "reset", at: 1 }];
      store.update(place, (mine) =>
        cellKind.merge(mine, JSON.parse(JSON.stringify({ draft, earlier })), "file"),
      );
    },
    visit: ({ work }) => work.visiting || work.startVisit({ source: `link ${++count}`, stdin: "link input" }),
    keep: ({ work }) => work.visiting && work.endVisit(true),
    leave: ({ work }) => work.visiting && work.endVisit(false),
    solve: ({ work }) => work.earn((record) => ({ ...record, solved: 1 })),
    hear: ({ store }) => store.hear(),
    // With unsaved work the page asks first.
    reload: (tab) => tab.store.trouble || Object.assign(tab, openTab(storage)),
    fill: () => Object.assign(storage, { quota: storage.used }),
    free: () => Object.assign(storage, { quota: Number.POSITIVE_INFINITY }),
  };

  const log = [];
  const inUse = ({ store }) => {
    const { draft, solved } = store.get(place);
    return JSON.stringify([draft, solved]);
  };
  const check = (readers) => {
    const kept = new Set(readers.flatMap(({ store }) => textsOf(store.get(place))));
    for (const text of written) ok(kept.has(text), `seed ${seed} lost "${text}": ${log.join(", ")}`);
  };
  for (let step = 0; step < 60; step++) {
    const [name, index] = [pick(Object.keys(actions)), pick([0, 1])];
    const tab = tabs[index];
    log.push(`${name} in ${index}`);
    const quiet = (tab.work.visiting || name === "visit") && !tab.store.trouble;
    const before = inUse(tab);
    actions[name](tab);
    if (quiet && name !== "keep" && name !== "import") equal(inUse(tab), before, `seed ${seed}: ${log}`);
    ok(
      ![...storage.items.values()].some((json) => json.includes("lent")),
      `seed ${seed} stored a lent input`,
    );
    check([openTab(storage), ...tabs.filter(({ store }) => store.trouble)]);
  }
  actions.free();
  for (const { store } of tabs) store.updateAll([]);
  check([openTab(storage)]);
}

test("no sequence of actions in two tabs loses what was written", () => {
  for (let seed = 1; seed <= 1500; seed++) play(seed);
});

test("typing leaves no earlier versions", () => {
  const { work } = openTab(new FakeStorage());
  for (const text of ["a", "first", "ab", "second", "", "abc"]) {
    work.typeSource(text);
    work.typeInput(text);
  }
  deepEqual(work.slot.get().earlier, []);
  equal(work.draft.ownInput, undefined);
});

test("Random sets a typed input aside once, and it comes back without its code", () => {
  const { work } = openTab(new FakeStorage());
  work.typeInput("typed");
  work.pickInput("second");
  for (const text of ["a", "b", "c"]) work.makeInput(text);
  work.typeSource("later code");
  equal(work.slot.get().earlier.length, 1);
  work.restore(work.slot.get().earlier[0]);
  deepEqual([work.source, work.ownInput], ["later code", "typed"]);
});

test("a visit's Reset goes back to the link, and its progress counts once it is kept", () => {
  const { work } = openTab(new FakeStorage());
  work.startVisit({ source: "theirs" });
  work.typeSource("theirs, edited");
  work.reset();
  equal(work.source, "theirs");
  work.earn((record) => ({ ...record, solved: 1 }));
  equal(work.slot.get().solved, undefined);
  work.endVisit(true);
  equal(work.slot.get().solved, 1);
});

test("the function to call is saved, but not during a visit", () => {
  const storage = new FakeStorage();
  const { work } = openTab(storage);
  const saved = () => openTab(storage).work.options.call;
  work.setOptions({ call: "solution" });
  work.startVisit({ source: "theirs" });
  equal(work.options.call, "");
  work.setOptions({ call: "Solution" });
  equal(saved(), "solution");
  work.endVisit(true);
  equal(saved(), "Solution");
  work.reset();
  equal(saved(), "");
});

test("large inputs do not crowd out code", () => {
  const storage = new FakeStorage();
  const { store, work } = openTab(storage);
  for (const digit of "123") {
    work.lendInput("0".repeat(2_500_000));
    work.typeInput(digit.repeat(2_500_000));
    work.reset();
  }
  work.typeSource("code");
  work.earn((record) => ({ ...record, solved: 1 }));
  equal(store.trouble, "bulky");
  equal(store.get(place).earlier.length, 3);
  const { draft, solved, earlier } = storeOn(storage).get(place);
  deepEqual([draft.source, solved, earlier.length], ["code", 1, 1]);
});
