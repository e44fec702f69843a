// Requests to the server, and the token that they carry.

const PATIENCE_MS = 40_000;

/** An error that the server gave, or under the code `unreachable` its silence. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const token = {
  get: () => localStorage.getItem('token'),
  /** @param {string} value */
  set: value => value ? localStorage.setItem('token', value) : localStorage.removeItem('token'),
};

/**
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, request, signal, patience = PATIENCE_MS) {
  let answer;
  try {
    const response = await fetch(route, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...(token.get() && { Authorization: `Bearer ${token.get()}` }) },
      body: JSON.stringify(request),
      signal: AbortSignal.any([AbortSignal.timeout(patience), ...(signal ? [signal] : [])]),
    });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new Failure('unreachable', 'The server does not answer. Is `coppice serve` still running?');
  }
  signal?.throwIfAborted();
  if (answer.error) throw new Failure(answer.error.code, `${answer.error.message} ${answer.error.hint}`);
  return answer;
}

/** Loads one part of the page. A newer load cancels an older, and what has been loaded is not loaded again. */
export class Loader {
  /** @type {string | undefined} */
  #key;
  #running = new AbortController();
  #done = Promise.resolve();

  /**
   * @param {unknown} inputs all that the result depends on
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  load(inputs, work) {
    const key = JSON.stringify(inputs);
    if (key === this.#key) return this.#done;
    this.forget();
    this.#key = key;
    const { signal } = this.#running = new AbortController();
    return this.#done = work(signal).catch(failure => {
      if (signal.aborted) return;
      this.#key = undefined;
      throw failure;
    });
  }

  forget() {
    this.#running.abort();
    this.#key = undefined;
  }
}
