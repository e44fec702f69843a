// What each index holds, what it does not, and what to do about that.
import { byId, count, element, fill } from './dom.js';
import { indexes, nameOf, progressOf } from './indexes.js';
import { Loader, call } from './server.js';

/** @typedef {{path: string, member?: string, reason: string, detail: string}} Problem */

const SAVE_AGAIN = 'Open it in its own program, and save it again.';
const RETRIED = 'Later runs try it again. If it stays, raise limits.parse_timeout.';
/** @type {Record<string, string>} */
const NEXT_STEPS = {
  binary: 'Nothing, unless it holds text: then add an extractor plugin for its format.',
  too_large: 'Raise limits.max_file_size, or split the file.',
  secret: 'It looks like a key or a password. Move it out of the knowledge base.',
  symlink: 'Set scan.follow_symlinks, and scan.link_roots if it leads outside.',
  special_file: 'Nothing: it is not a regular file.',
  invalid_name: 'Rename it, in UTF-8.',
  unreadable: 'Let the user that runs coppice read it.',
  encrypted: 'Save a copy without the password.',
  no_text: 'If it is a scan, set ocr.enabled.',
  truncated: 'Copy or download it again.',
  mislabelled: 'Give it the ending of the format that it has.',
  expands_too_far: 'Unpack it, and keep what is needed.',
  undecodable: 'Save it as UTF-8.',
  parser_crashed: RETRIED,
  parser_timeout: RETRIED,
  parser_disabled: RETRIED,
  parser_memory: 'Raise limits.parser_memory, or split the file.',
};
const loader = new Loader();
const opened = new Set();

export function drawStatus() {
  return loader.load(indexes.version, async signal => {
    fill(byId('status-view'), await Promise.all(indexes.kbs.map(kb => section(kb, signal))));
  });
}

/**
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
const table = (headings, rows) => fill(element('table', {}), [
  fill(element('tr', {}), headings.map(heading => element('th', {}, heading))),
  ...rows.map(cells => fill(element('tr', {}), cells.map(cell => element('td', {}, cell))))]);

/**
 * A path that may break after a slash, and nowhere else.
 * @param {string} path
 */
const breakable = path => fill(element('span', {}), path.split(/(?<=\/)/).flatMap(part => [part, element('wbr', {})]));

/**
 * @param {string} key under which it is remembered as open
 * @param {string} summary
 * @param {() => HTMLElement | Promise<HTMLElement>} content
 */
function folded(key, summary, content) {
  const details = /** @type {HTMLDetailsElement} */ (element('details', {}, element('summary', {}, summary)));
  details.addEventListener('toggle', async () => {
    opened[details.open ? 'add' : 'delete'](key);
    if (details.open) details.replaceChildren(details.children[0], await content());
  });
  details.open = opened.has(key);
  return details;
}

/**
 * @param {string} kb
 * @param {string} title
 * @param {Problem[]} problems
 */
function byReason(kb, title, problems) {
  const groups = [...Map.groupBy(problems, problem => problem.reason)].map(([reason, group]) =>
    folded(kb + title + reason, `${reason.replaceAll('_', ' ')}: ${count(group.length, 'file')}. ${NEXT_STEPS[reason] ?? SAVE_AGAIN}`, () =>
      table(['File', 'Cause'], group.map(({ path, member, detail }) => [breakable(member ? `${path}!/${member}` : path), detail]))));
  return [element('h3', {}, title), ...groups.length ? groups : ['None']];
}

/**
 * @param {import('./indexes.js').Kb} kb
 * @param {AbortSignal} signal
 */
async function section(kb, signal) {
  const status = await call('api/status', { kb_path: kb.path }, signal);
  const run = status.last_run;
  const languages = Object.entries(/** @type {Record<string, number>} */ (status.languages)).sort((a, b) => b[1] - a[1]).map(([name, files]) =>
    [name, files.toLocaleString('en'), element('span', {}, element('meter', { value: files, max: status.files, 'aria-label': name }), ` ${(100 * files / status.files).toFixed(1)}%`)]);
  return element('section', {},
    element('h2', {}, nameOf(kb.path)),
    element('p', {}, breakable(kb.path), `: ${count(status.files, 'file')} in ${count(status.chunks, 'chunk')}. `,
      run ? `Last run: ${run.outcome}, started ${new Date(run.started).toLocaleString()}. ${run.message ?? ''}` : 'No run is on record.'),
    kb.progress.phase && progressOf(kb),
    ...byReason(kb.path, 'Skipped', status.skipped),
    ...byReason(kb.path, 'Searchable only in part, or as plain text', status.degraded),
    element('h3', {}, 'Ignored'),
    folded(kb.path, 'Files and folders that a rule leaves out', async () => {
      /** @type {{ignored: {path: string, rule: {rule: string, source: string}}[]}} */
      const { ignored } = await call('page/ignored', { kb_path: kb.path });
      return ignored.length ? table(['Path', 'Rule', 'Written in'], ignored.map(({ path, rule }) => [breakable(path), rule.rule, breakable(rule.source)])) : element('p', {}, 'None');
    }),
    element('h3', {}, 'Languages'),
    table(['Language', 'Files', 'Share'], languages));
}
