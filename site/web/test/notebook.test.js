import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { Notebook, named, newEntry } from "../src/model/notebook";
import { importNotebooks, notebookKind, packShelf, readShelf } from "../src/model/shelf";
import { sameProgram } from "../src/model/stale";
import { FakeStorage, fieldsOf, picker, storeOn, textsOf } from "./storage";

const blank = { source: "", samples: [{ text: "" }] };
const sources = (entries) => entries.map(({ draft }) => draft.source);

function openTab(storage) {
  const shelf = storeOn(storage, notebookKind);
  const notebook = new Notebook(shelf, "one", { title: "", at: 0, entries: named([newEntry("cell")]) });
  const works = new Map();
  // As the page does, it has a work for each entry in sight and drops the others.
  const follow = () => {
    const entries = notebook.entries();
    for (const id of works.keys()) if (!entries.some((entry) => entry.id === id)) works.delete(id);
    for (const entry of entries) if (!works.has(entry.id)) works.set(entry.id, notebook.work(entry, blank));
  };
  notebook.on("change", follow);
  follow();
  return { shelf, notebook, works };
}

/** Plays random actions on one notebook in two tabs, as work.test.js does on one cell. */
async function play(seed) {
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
  const removedOne = ({ record }) => pick(record.entries.filter(({ removed }) => removed));
  const actions = {
    type: (_, work) => work?.typeSource(write(work.source)),
    typeInput: (_, work) => work?.typeInput(write(work.stdin)),
    random: (_, work) => work?.makeInput(`random ${++count}`),
    add: ({ notebook }, _, id) => notebook.add([newEntry(pick(["cell", "note"]), { source: write() })], id),
    move: ({ notebook }, _, id) => notebook.move(id, pick([-1, 1])),
    remove: ({ notebook }, _, id) => notebook.remove(id),
    bringBack: ({ notebook }) => notebook.bringBack(removedOne(notebook)?.id),
    discard({ shelf, notebook }) {
      shelf.hear();
      const entry = removedOne(notebook);
      for (const text of entry ? textsOf(entry) : []) written.delete(text);
      notebook.discard(entry?.id);
    },
    restore(_, work) {
      const entry = pick(work?.slot.get().earlier ?? []);
      if (entry) work.restore(entry);
    },
    delete: ({ shelf, notebook }) =>
      notebook.isStored && shelf.update(["one"], (record) => ({ ...record, deleted: 1 })),
    import: ({ shelf }) => {
      const entries = named([
        newEntry("cell", { source: write(), stdin: write() }),
        newEntry("note", { source: write() }),
      ]);
      return importNotebooks(shelf, [{ id: "one", work: { title: "", at: 1, entries } }]);
    },
    hear: ({ shelf }) => shelf.hear(),
    reload: (tab) => tab.shelf.trouble || Object.assign(tab, openTab(storage)),
    fill: () => Object.assign(storage, { quota: storage.used }),
    free: () => Object.assign(storage, { quota: Number.POSITIVE_INFINITY }),
  };
  const log = [];
  for (let step = 0; step < 50; step++) {
    const [name, index] = [pick(Object.keys(actions)), pick([0, 1])];
    const [id, work] = pick([...tabs[index].works]) ?? [];
    log.push(`${name} ${id} in ${index}`);
    await actions[name](tabs[index], work, id);
    const readers = [openTab(storage), ...tabs.filter(({ shelf }) => shelf.trouble)];
    const records = readers.map(({ shelf }) => shelf.get(["one"]));
    ok(records.every(notebookKind.valid), `seed ${seed}: ${log.join(", ")}`);
    const kept = new Set(records.flatMap(({ entries }) => entries.flatMap(textsOf)));
    for (const text of written) ok(kept.has(text), `seed ${seed} lost "${text}": ${log.join(", ")}`);
  }
}

test("no sequence of actions on a notebook in two tabs loses what was written", async () => {
  for (let seed = 1; seed <= 500; seed++) await play(seed);
});

test("entries are moved past removed ones, and come back in their place", () => {
  const { notebook } = openTab(new FakeStorage());
  notebook.remove("c1");
  notebook.add(["a", "b", "c"].map((source) => newEntry("cell", { source })));
  notebook.remove("c2");
  notebook.move("c3", -1);
  notebook.move("c3", -1);
  deepEqual(sources(notebook.entries()), ["c", "a"]);
  notebook.bringBack("c2");
  deepEqual(sources(notebook.entries()), ["c", "b", "a"]);
});

test("copies keep using each other under their new ids", () => {
  const copies = named(
    [newEntry("cell", {}, { id: "a" }), newEntry("cell", {}, { id: "b", uses: ["a"] })],
    ["a"],
  );
  deepEqual(
    copies.map(({ id, uses }) => [id, uses]),
    [
      ["c1", undefined],
      ["b", ["c1"]],
    ],
  );
});

test("unknown fields of an entry survive typing", () => {
  const storage = new FakeStorage();
  const { notebook, works } = openTab(storage);
  notebook.set("c1", { cases: [1] });
  works.get("c1").typeSource("x");
  deepEqual(openTab(storage).notebook.entry("c1").cases, [1]);
});

test("200 notebooks of 50 cells of 600 characters fit, and read back whole", async () => {
  const pick = picker(1);
  const words =
    "for if := range len( ) { } \n\t dist queue [r][c] == 0 1 + append( fmt.Println( maze return 거리".split(
      " ",
    );
  const code = () =>
    Array.from({ length: 200 }, () => pick(words))
      .join(" ")
      .slice(0, 600);
  const notebooks = Array.from({ length: 200 }, (_, i) => ({
    id: i ? `n${i}` : "one",
    work: {
      title: "",
      at: i,
      entries: named(Array.from({ length: 50 }, () => newEntry("cell", { source: code() }))),
    },
  }));
  const storage = new FakeStorage();
  const shelf = storeOn(storage, notebookKind);
  await importNotebooks(shelf, notebooks);
  equal(shelf.trouble, undefined);
  const read = new Map(await readShelf(storeOn(storage, notebookKind)));
  for (const { id, work } of notebooks) deepEqual(read.get(id).entries, work.entries);

  // One tab types in the oldest, and another packs it before the first has heard.
  const { notebook, works, shelf: mine } = openTab(storage);
  await new Promise((done) => notebook.on("change", done));
  works.get("c1").typeSource("first");
  shelf.update(["one"], (record) => ({ ...record, at: 0 }));
  await packShelf(shelf);
  ok(shelf.get(["one"]).packed);
  works.get("c2").typeSource("second");
  const { entries } = new Map(await readShelf(mine)).get("one");
  deepEqual(sources(entries), ["first", "second", ...sources(notebooks[0].work.entries).slice(2)]);
  ok(!entries.slice(2).some(({ earlier }) => earlier.flatMap(fieldsOf).length));
});

test("a result is stale after the changes above that could alter it", () => {
  const program = (cells) => ({
    source: "fmt.Println(x)",
    stdin: "",
    uses: [],
    above: Object.entries(cells).map(([id, source]) => ({ id, source })),
  });
  const ran = program({ a: "x := 5", b: "y := 1", c: "x++" });
  for (const [fresh, cells] of [
    [true, { a: "x := 5", b: 'y := len("x") // x\nfmt.Println(p.x)', c: "x++" }],
    [true, { a: "x := 5", c: "x++" }],
    [true, { b: "y := 1", a: "x := 5", c: "x++", d: "z := 2" }],
    [false, { a: "x := 6", b: "y := 1", c: "x++" }],
    [false, { a: "x := 5", b: "y := 1" }],
    [false, { c: "x++", a: "x := 5", b: "y := 1" }],
    [false, { a: "x := 5", b: "x *= 2", c: "x++" }],
    [false, { a: "x := 5", b: "y := 1", c: "x++", d: "x := 0" }],
  ])
    equal(sameProgram(ran, program(cells), ["a", "c"]), fresh, JSON.stringify(cells));
});
