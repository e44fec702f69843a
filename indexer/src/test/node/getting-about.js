// The token, the history and the keys.
import assert from 'node:assert/strict';
import { context, finish, hitCount, isInSight, open, page, shows, token, url } from './browser.js';

await page.goto(url);
for (const [typed, message] of [['wrong-token', 'not this server’s token'], ['en–dash', 'no “–”']]) {
  await page.locator('#token:focus').waitFor();
  await page.keyboard.insertText(typed);
  await page.keyboard.press('Enter');
  await shows('#login-failure', message);
}
assert.equal(page.url(), url);
await page.fill('#token', token);
await page.keyboard.press('Enter');
await page.locator('#home').waitFor();
const tab = await context.newPage();
await tab.goto(url);
await tab.locator('#home').waitFor();
await tab.close();

for (const [query, path] of [['catkin', 'long.md'], ['billhook', 'post.mbox'], ['stools', 'hazel.md']]) {
  await page.fill('#query', query);
  await shows('#hits', path);
}
await page.locator('#folder option:text-is("wood/ (1)")').waitFor({ state: 'attached' });
await page.selectOption('#folder', 'wood/');
await page.goBack();
await page.goBack();
await shows('#hits', 'post.mbox');
assert.equal(await page.inputValue('#query'), 'billhook');

await open({ tag: ' green wood ' });
await hitCount(1);

await open({ q: 'withy' });
await hitCount(30);
const selected = place => page.locator(`#hits li:nth-child(${place}) a[aria-current]`).waitFor();
for (let place = 1; place <= 22; place++) {
  await page.keyboard.press('ArrowDown');
  await selected(place);
}
await shows('#preview-path', await page.textContent('#hits a[aria-current] .path').then(path => path.replace(/:\d+$/, '')));
await page.click('#outline a');
await page.keyboard.press('ArrowDown');
await selected(23);
await page.keyboard.press('Escape');
await page.locator('#preview').waitFor({ state: 'hidden' });
await selected(23);
await page.focus('#hits a[aria-current]');
await page.keyboard.press('Tab');
await selected(24);
await page.fill('#query', 'bundle');
await shows('#hits mark', 'bundle');
await isInSight('#hits mark');

await page.setViewportSize({ width: 360, height: 640 });
await open({});
await page.fill('#query', 'catkin');
await page.keyboard.press('Enter');
await shows('#hits', 'long.md');
assert.ok(await page.locator('#preview').isHidden(), 'on a phone, Enter only searches');
for (const control of await page.locator('header :is(button, input):visible').all()) assert.ok((await control.boundingBox()).height >= 44);

await page.click('#sign-out');
await page.locator('#login').waitFor();
await finish();
