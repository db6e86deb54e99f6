import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { cellKind, withAttempt } from "../src/model/records";

const wrong = (counterexample, hint) => ({
  program: { source: "no" },
  accepted: false,
  counterexample,
  hint,
});
const right = (source) => ({ program: { source }, accepted: true });
const after = (...attempts) =>
  attempts.reduce((record, each, i) => withAttempt(record, each, i), cellKind.empty);

test("attempts count up to the first accepted one, and the latest accepted program is kept", () => {
  const record = after(
    wrong("1", "h"),
    wrong("1", "h"),
    wrong("9".repeat(401)),
    right("a"),
    wrong("2"),
    right("b"),
  );
  deepEqual(record, {
    ...cellKind.empty,
    attempts: 4,
    solved: 3,
    accepted: { source: "b" },
    mistakes: [{ stdin: "1", hint: "h" }],
  });
  ok(cellKind.valid(record));
  ok(!cellKind.valid({ ...record, attempts: -1 }));
});

test("an import adds no attempt twice, and loses no accepted program", () => {
  const [mine, other] = [after(wrong("1"), right("mine")), after(wrong("2"), wrong("1"), right("other"))];
  const merged = cellKind.merge(mine, other, "file");
  equal(merged.attempts, 3);
  equal(merged.accepted.source, "mine");
  deepEqual(merged.mistakes, [{ stdin: "1" }, { stdin: "2" }]);
  const sources = ({ earlier }) => earlier.map(({ draft }) => draft.source);
  deepEqual(sources(merged), ["other"]);
  const again = cellKind.merge(merged, other, "file");
  deepEqual({ ...again, earlier: sources(again) }, { ...merged, earlier: sources(merged) });
});
