import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { chartOf, columnsOf, ticksOf } from "../src/model/columns";
import { parametersOf, uncalledSolution } from "../src/model/solution";

test("columns are read whatever parts them", () => {
  const want = {
    names: ["n", "ms"],
    rows: [
      ["1", "2.5"],
      ["10", "-3"],
    ],
    rest: "",
  };
  for (const printed of [
    "n ms\n1 2.5\n10 -3\n",
    "\n  n    ms\r\n  1   2.5\r\n\r\n 10    -3",
    "n\tms\n1\t\t2.5\n10\t-3\n",
    "n, ms\n1, 2.5\n10, -3\n",
    "| n | ms |\n|---|---|\n| 1 | 2.5 |\n| 10 | -3 |\n",
  ])
    deepEqual(columnsOf(printed), want, printed);
  equal(columnsOf("n ms\n1 2\nall of it done\n3 4\n").rest, "all of it done\n3 4\n");
  equal(columnsOf("a b\n1 2 3\n"), undefined);
  equal(columnsOf(""), undefined);
});

test("a chart has lines only over rising numbers, and only columns of numbers", () => {
  const chart = (printed) => chartOf(columnsOf(printed));
  deepEqual(chart("n a\n1 5\n4 6").xs, [1, 4]);
  equal(chart("n a\n4 5\n1 6").xs, undefined);
  equal(chart("n a\nbfs 5\ndfs 6").xs, undefined);
  deepEqual(chart("n t a\n1 3ms 1e3\n2 1s 0").series, [
    { name: "a", texts: ["1e3", "0"], values: [1000, 0] },
  ]);
  equal(chart("n t\n1 NaN\n2 0x10"), undefined);
});

test("ticks are round and take in every value", () => {
  deepEqual(ticksOf(0, 97), [0, 50, 100]);
  deepEqual(ticksOf(-0.25, 0.1), [-0.3, -0.2, -0.1, 0, 0.1]);
  deepEqual(ticksOf(0, 0), [0, 0.5]);
});

test("a call is offered for a solution that nothing calls", () => {
  const solution = "func solution(\n\tmaps [][]int,\n) int {\n\treturn solution(nil) // func main() {}\n}\n";
  equal(uncalledSolution(solution), "solution");
  equal(parametersOf(solution, "solution"), "maps [][]int");
  equal(uncalledSolution(`${solution}func main() {}`), "");
  equal(uncalledSolution(`${solution}fmt.Println(solution([][]int{{1}}))`), "");
  equal(uncalledSolution("// func solution() {}"), "");
});
