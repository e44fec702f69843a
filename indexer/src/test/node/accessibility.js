// axe-core finds nothing serious in any view: light, dark, or at a phone's width.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import { finish, open, page, signIn } from './browser.js';

const VIEWS = [
  [{}, '#tag-list li'],
  [{ q: 'stools', path: 'wood/hazel.md', line: 12 }, '#backlinks a'],
  [{ q: 'rake', path: 'Rake.java', line: 3, name: 'rake' }, '#definitions a'],
  [{ view: 'status' }, '#status-view tr'],
];

await signIn();
for (const [state, ready] of VIEWS) {
  await open(state);
  await page.locator(ready).first().waitFor({ state: 'attached' });
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [['light', 1200], ['dark', 1200], ['light', 360]]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 700 });
    const { violations, passes } = await page.evaluate(() => globalThis.axe.run());
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    assert.ok(passes.length > 10);
    assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), [], `${ready}, ${colorScheme}, ${width}`);
  }
}
await finish();
