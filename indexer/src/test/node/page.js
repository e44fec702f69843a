// Uses the web page as a person would. Arguments: Chromium, the server's address and its token.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';

const [executablePath, url, token] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ['--disable-quic', '--disable-gpu'] });
const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
const faults = [];
page.on('pageerror', error => faults.push(error.message));
page.on('dialog', dialog => faults.push(`a dialog: ${dialog.message()}`));
page.on('request', request => request.url().startsWith(url) || faults.push(`a request to ${request.url()}`));
page.on('console', message => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
const shows = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const hitCount = count => shows('#summary', new RegExp(`(^| )${count} hits?$`));

await page.goto(url);
await page.fill('#token', token);
await page.press('#token', 'Enter');
await page.locator('#home').waitFor();

await page.keyboard.press('Tab');
await page.click('#help');
await page.keyboard.press('/');
await page.keyboard.type('winter');
await page.waitForURL(/q=winter$/);
await hitCount(3);
assert.deepEqual(await page.locator('#hits mark').allTextContents(), ['winter', 'winter', 'winter']);

await page.selectOption('#lang', 'markdown');
await hitCount(2);
await page.selectOption('#lang', '');
await page.selectOption('#kind', 'method');
await hitCount(1);
await shows('#hits', 'method winter');
await page.selectOption('#kind', '');
await page.fill('#tag', 'wood');
await shows('#hits', 'Hazel > Cutting');
await hitCount(1);

await page.focus('#query');
await page.keyboard.press('ArrowDown');
await shows('#text .at-hit', 'Coppice in winter.');
const { y } = await page.locator('#text .at-hit').boundingBox();
assert.ok(y > 0 && y < 700, 'the preview opens at the hit');
assert.deepEqual(await page.locator('#outline a').allTextContents(), ['Hazel', 'Cutting']);

await page.reload();
await shows('#hits a[aria-current]', 'wood/hazel.md');
assert.equal(await page.inputValue('#query'), 'winter');
await page.click('#outline a');
await shows('#text .at-hit', 'Hazel');
await page.click('#backlinks a');
await shows('#preview-path', 'diary.md');
await page.goBack();
await shows('#preview-path', 'wood/hazel.md');
await page.keyboard.press('Escape');
await page.locator('#preview').waitFor({ state: 'hidden' });

await page.setViewportSize({ width: 360, height: 640 });
await page.goto(`${url}?q=markup`);
await page.click('#hits a');
await shows('#text', '<script>alert(1)</script>');
assert.equal(await page.locator('main img, main script').count(), 0);
assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), 'it fits a phone');

const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const light = await paper();
await page.emulateMedia({ colorScheme: 'dark' });
assert.notEqual(await paper(), light);

await page.click('#status-toggle');
await shows('#status-view tr', /markdown.*75\.0%/);
await page.click('#status-view summary:has-text("binary: 1 file")');
await shows('#status-view tr', 'blob');

assert.deepEqual(faults, []);
await browser.close();
console.log('all steps passed');
