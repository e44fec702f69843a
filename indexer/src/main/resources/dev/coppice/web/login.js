// Asks for the token, and forgets it.
import { byId, control } from './dom.js';
import { token } from './server.js';

/** @param {boolean} needed */
export function askForToken(needed) {
  const wasNeeded = !byId('login').hidden;
  byId('login').hidden = !needed;
  byId('filter-bar').hidden = byId('status-toggle').hidden = byId('filters-toggle').hidden = needed;
  byId('sign-out').hidden = needed || !token.get();
  if (needed && token.get()) {
    byId('login-failure').textContent = 'That is not this server’s token. It is the value of COPPICE_TOKEN where the server runs.';
    token.set('');
  }
  if (needed && !wasNeeded) byId('token').focus();
  const wasDisabled = control('query').disabled;
  control('query').disabled = needed;
  if (wasDisabled && !needed) byId('query').focus();
}

/** @param {() => unknown} retry */
export function listenForToken(retry) {
  const signIn = () => {
    const typed = control('token').value.trim();
    // A header cannot hold other characters, and editors put them in place of hyphens and quotes.
    const odd = typed.match(/[^ -~]/u);
    byId('login-failure').textContent = odd ? `A token has no “${odd[0]}” in it. Copy it again, as plain text.` : '';
    if (odd) return;
    token.set(typed);
    control('token').value = '';
    retry();
  };
  byId('sign-in').addEventListener('click', signIn);
  byId('token').addEventListener('keydown', event => event.key === 'Enter' && signIn());
  byId('sign-out').addEventListener('click', () => {
    token.set('');
    location.assign(location.pathname);
  });
  // Signing out in one tab must not leave the others showing text.
  addEventListener('storage', () => location.reload());
}
