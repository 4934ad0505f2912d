// The part of competition.js that runs in the page.

/** The milliseconds that it takes to read a file once, and do nothing with it. @param {File} file */
export async function stream(file) {
  const start = performance.now();
  await file.stream().pipeTo(new WritableStream());
  return performance.now() - start;
}

/** Gives a function that says how long the longest task since has been. Those under 50 ms count as 0. */
export function watchTasks() {
  let longest = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
  }).observe({ type: 'longtask' });
  return () => longest;
}
