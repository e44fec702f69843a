// Draws the page from its address, and again whenever that or an index changes.
import { state } from './address.js';
import { drawControls, listen } from './controls.js';
import { byId } from './dom.js';
import { drawFacets } from './facets.js';
import { dimHits, drawHits, isSearching } from './hits.js';
import { drawHome } from './home.js';
import { indexes, pollIndexes } from './indexes.js';
import { askForToken, listenForToken } from './login.js';
import { drawReader } from './reader.js';
import { Failure } from './server.js';
import { drawStatus } from './status-view.js';

const POLL_MS = 1500;

/** @type {number | undefined} */
let nextPoll;

async function draw() {
  const now = state();
  drawControls(now);
  document.title = [now.path?.replace(/.*\//, '') ?? now.q, 'coppice'].filter(Boolean).join(' – ');
  if (!indexes.version || !byId('login').hidden) return;
  byId('status-view').hidden = now.view !== 'status';
  byId('search-view').hidden = now.view === 'status';
  byId('home').hidden = isSearching(now);
  await Promise.all([drawFacets(now), ...now.view === 'status' ? [drawStatus()] : [drawHits(now), drawReader(now), isSearching(now) || drawHome(now)]]);
  byId('failure').hidden = true;
}

/** @param {unknown} failure */
function report(failure) {
  if (!(failure instanceof Failure)) throw failure;
  const needsToken = failure.code === 'unauthorized';
  if (needsToken) byId('search-view').hidden = byId('status-view').hidden = true;
  if (needsToken) askForToken(true);
  if (failure.code === 'unreachable') dimHits();
  // Before a first run has begun there is no index, and the progress says so.
  byId('failure').hidden = needsToken || (failure.code === 'not_indexed' && !byId('progress').hidden);
  byId('failure').textContent = failure.message;
}

async function poll() {
  try {
    await pollIndexes(state());
    askForToken(false);
    draw().catch(report);
  } catch (failure) {
    report(failure);
  }
  clearTimeout(nextPoll);
  if (byId('login').hidden && !document.hidden) nextPoll = setTimeout(poll, POLL_MS);
}

addEventListener('popstate', () => draw().catch(report));
addEventListener('unhandledrejection', event => {
  if (!(event.reason instanceof Failure)) return;
  event.preventDefault();
  report(event.reason);
});
document.addEventListener('visibilitychange', () => document.hidden || poll());
listen();
listenForToken(poll);
poll();
