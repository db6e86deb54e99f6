import { equal } from "node:assert/strict";
import { test } from "node:test";
import { turnsOf } from "../src/model/streams";

const shown = (streams) =>
  turnsOf(streams)
    .map(({ stream, text }) => (stream === "stderr" ? `[${text}]` : text))
    .join("");

test("the streams take turns by code points, and the rest follows", () => {
  equal(shown({ stdout: "😀가b", stderr: "xy", order: [0, 1, 2, 1, 1] }), "[x]😀가[y]b");
  equal(shown({ stdout: "abc", stderr: "xyz", order: [1, 1, 1] }), "a[x]bc[yz]");
  equal(shown({ stdout: "ab", stderr: "x", order: [1, 9, 1] }), "a[x]b");
  equal(shown({ stdout: "a", stderr: "x" }), "a[x]");
});
