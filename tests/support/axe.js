import assert from 'node:assert/strict';
import axe from 'axe-core';

/** Fails if axe-core finds anything on the page as it stands. */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({
      iframes: false,
      resultTypes: ['violations'],
      rules: { 'target-size': { enabled: true } },
    }),
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`),
    [],
  );
}
