import { deepEqual, equal, throws } from "node:assert/strict";
import { test } from "node:test";
import { fromIpynb, toIpynb } from "../src/model/ipynb";
import { fromLesson, toLesson } from "../src/model/lessonfile";
import { named, newEntry } from "../src/model/notebook";

const say = (key) => key;
const brief = ({ entries }) =>
  entries.map(({ kind, draft }) => [kind, draft.source, draft.stdin].filter((part) => part !== undefined));
const ipynb = (...sources) =>
  JSON.stringify({ nbformat: 4, cells: sources.map((source) => ({ cell_type: "code", source })) });

const contents = {
  title: '"큐": #1',
  entries: named([
    newEntry("note", { source: "# 큐\n\n- a\n  ```java\n  x\n  ```" }),
    newEntry("cell", { source: "s := `\n```\n`", stdin: "1 2\n" }, { show: "table" }),
    newEntry("cell", { source: "s" }),
    newEntry("cell", { source: "f()", stdin: "" }, { uses: ["c1"] }),
  ]),
};

test("a notebook comes back from its Markdown", () => {
  const back = fromLesson(toLesson(contents, new Map([["c3", "compile_error"]])), say);
  deepEqual({ ...back, entries: named(back.entries) }, contents);
});

test("a link to another file, which would stop the build, is saved as text", () => {
  const note = newEntry("note", { source: "[a](b_(1).md) [c](https://d/(e))" });
  const [saved] = brief(fromLesson(toLesson({ title: "", entries: [note] }, new Map()), say));
  deepEqual(saved, ["note", "a (b_(1).md) [c](https://d/(e))"]);
});

test("a notebook comes back from its .ipynb, with fields that are not known", () => {
  const entries = contents.entries.map((entry) => ({ ...entry, cases: [{ want: "1" }] }));
  const back = fromIpynb(toIpynb({ ...contents, entries }, new Map()), say);
  deepEqual(JSON.parse(JSON.stringify(back)), { ...contents, entries });
});

test("an .ipynb marks where statements start, as gonb needs", () => {
  for (const marked of [
    "%%\nx := 5",
    "// one\n%%\nfunc() {}()",
    "%%\n!found",
    "func f() {\nx := `}\n%%\n`\n}\n\n%%\nf()",
    "var s = 1 +\n\t2 // {\nvar t = `\nx`\nfunc (p *P) Len() int { return 0 }\n%%\nvariable++\nvar y int",
    'package main\n\nimport (\n\t"fmt"\n)\n\nfunc main() {\n\tfmt.Println()\n}\n',
  ]) {
    const source = marked.replace(/%%\n(?!`)/, "");
    const file = toIpynb({ title: "", entries: named([newEntry("cell", { source })]) }, new Map());
    equal(JSON.parse(file).cells[0].source.join(""), marked);
    deepEqual(brief(fromIpynb(file, say)), [["cell", source]]);
  }
});

test("a lesson's other fences stay in its notes", () => {
  const lesson =
    "# T\n\n~~~Golang input=a/b\n1\n~~~\n\nSo:\n\n```output\n1\n```\n```go solution\n2\n```\n```figure\n```\n```input\n3\n```";
  deepEqual(brief(fromLesson(lesson, say)), [
    ["note", "# T"],
    ["cell", "1"],
    ["note", "a/b"],
    ["note", "So:\n\n```go solution\n2\n```\n```figure\n```\n```input\n3\n```"],
  ]);
});

test("an indented fence is a cell too, with all that its used cells use", () => {
  const lesson =
    "```go id=a\n1\n```\n```go id=b uses=a\n2\n```\n- Item\n\n  ```go uses=b\n  f(\n  \t3)\n  ```";
  const { draft, uses } = fromLesson(lesson, say).entries.at(-1);
  deepEqual([draft.source, uses], ["f(\n\t3)", ["a", "b"]]);
});

test("gonb's commands become notes, and only outside literals and comments", () => {
  const literal = 's := `\n%d\n!x`\n/*\n%y */ t := "`"';
  const file = ipynb(
    ["func f() {}\r\n", "%%\r\n", "f()"],
    `!go get \\\n x\n%env A b\n${literal}`,
    "%%bash\nls",
    "%% -n 3\ng()",
  );
  deepEqual(brief(fromIpynb(file, say)), [
    ["cell", "func f() {}\nf()"],
    ["note", "magic\n\n```\n!go get \\\n x\n%env A b\n```"],
    ["cell", literal],
    ["note", "magic\n\n```\n%%bash\nls\n```"],
    ["note", "magic\n\n```\n%% -n 3\n```"],
    ["cell", "g()"],
  ]);
});

test("a file that is no notebook is refused with the reason", () => {
  for (const [json, message] of [
    [ipynb("x").slice(0, -2), "notJSON"],
    ["[]", "notIpynb"],
    [ipynb(7), "notIpynb"],
    ['{"nbformat": 3, "worksheets": []}', "oldIpynb"],
  ])
    throws(() => fromIpynb(json, say), { message });
  const python = { ...JSON.parse(ipynb("print(1)")), metadata: { kernelspec: { language: "python" } } };
  equal(brief(fromIpynb(JSON.stringify(python), say)).join(), "note,otherLanguage,note,```\nprint(1)\n```");
});
