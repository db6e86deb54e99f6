import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { search } from "../src/model/search";

const texts = {
  mask: "비트마스크는 집합을 수 하나에 담습니다. A bitmask holds keys.",
  seen: "방문 표시는 배열에 적습니다.",
  bfs: "BFS는 큐에서 꺼냅니다. The queue is breadth-first; queue[1:] copies nothing.",
  order: "The first queue has breadth. 깊이 우선 탐색과 경로.",
  deep: "깊은 곳의 경우, 비트 하나.",
};
const passages = Object.entries(texts).map(([anchor, text]) => ({ anchor, heading: "", text }));
const index = [{ lang: "ko", url: "ko/a.html", title: "", passages }];

test("a query is read the way that it was meant", () => {
  for (const [query, want] of Object.entries({
    비트마스크를: "mask",
    "방문 배열을": "seen",
    방문배열: "seen",
    방문배열에서는: "seen",
    BFS란: "bfs",
    "BFS란 무엇인가요?": "bfs",
    BFS큐: "bfs",
    큐를: "bfs",
    탐색하는: "order",
    깊이: "order",
    경로를: "order",
    queues: "bfs order",
    "bitmask?": "mask",
    "(bitmasks)": "mask",
    "what is a bitmask?": "mask",
    "queue[1:]": "bfs",
    '"breadth first"': "bfs",
    "“first queue”": "order",
    "'깊이 우선'이란": "order",
    '"keys bitmask"': "mask",
    '"bitmask': "mask",
    heaps: "",
    '""': "",
    " ": "",
  })) {
    const found = search(index, query, "ko").map((hit) => hit.passage.anchor);
    deepEqual([query, found.sort().join(" ")], [query, want]);
  }
});
