// A rendered note. The server sends elements as data, so nothing here parses HTML.
import { browse, link, place } from './address.js';
import { element, fill } from './dom.js';

/** @typedef {{tag: string, attributes: Record<string, string>, children: (Tree | string)[]}} Tree */
/** @typedef {{properties: Tree[], body: (Tree | string)[]}} Note */

/**
 * @param {Note} note
 * @param {string | undefined} kb
 * @param {(root: HTMLElement) => void} mark
 * @returns {import('./reader.js').Body}
 */
export function noteBody(note, kb, mark) {
  /**
   * @param {Tree | string} tree
   * @returns {Node | string}
   */
  function build(tree) {
    if (typeof tree === 'string') return tree;
    const { 'data-path': path, 'data-to': line, 'data-tag': tag, 'data-folder': folder } = tree.attributes;
    const changes = path ? place(kb, { path }, Number(line)) : tag || folder ? browse({ tag, folder, kb }) : undefined;
    const made = changes ? link(changes) : element(tree.tag, tree.attributes);
    if (tag) made.className = 'tag';
    if (tree.tag === 'table') made.tabIndex = 0;
    return fill(made, tree.children.map(build));
  }
  const properties = note.properties.length ? [fill(element('dl', { class: 'properties', 'data-line': 1 }), note.properties.map(build))] : [];
  const root = fill(element('article', { class: 'note' }), [...properties, ...note.body.map(build)]);
  mark(root);
  const blocks = /** @type {HTMLElement[]} */ ([...root.querySelectorAll('[data-line]')]);
  const marks = [...root.querySelectorAll('mark')];
  return {
    root,
    marked: marks.map(each => Number(each.closest('[data-line]')?.getAttribute('data-line'))),
    line: async number => blocks.findLast(block => Number(block.dataset.line) <= number),
    mark: async index => marks[index],
  };
}
