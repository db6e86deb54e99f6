// Gives tests the page's own engine, without a cell around it.
import { browserEngine } from "../../../web/src/engine/browser/browser";

async function runAll(requests, lanes) {
  const results = [];
  let next = 0;
  const lane = async () => {
    for (let i = next++; i < requests.length; i = next++) {
      results[i] = await browserEngine
        .run(requests[i], new AbortController().signal)
        .catch((error) => ({ status: `rejected: ${error.message}` }));
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  return results;
}

Object.assign(window, { engine: browserEngine, runAll });
