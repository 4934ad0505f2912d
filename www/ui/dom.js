/**
 * Makes an element. Strings become text nodes, so nothing given here can become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * The same for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/**
 * @param {Node | string} label
 * @param {() => unknown} action
 */
export function button(label, action, className = '') {
  const made = element('button', { type: 'button', class: className }, label);
  made.addEventListener('click', action);
  return made;
}

/**
 * A hidden field, whose `click` asks for a file.
 * @param {(files: File[]) => unknown} onPick
 */
export function filePicker(onPick) {
  const picker = element('input', { type: 'file', hidden: '' });
  listenForFiles(picker, onPick);
  return picker;
}

/**
 * @param {HTMLInputElement} picker
 * @param {(files: File[]) => unknown} onPick
 */
export function listenForFiles(picker, onPick) {
  picker.addEventListener('change', () => {
    if (picker.files?.length) onPick([...picker.files]);
    // Or picking the same file again would be no change.
    picker.value = '';
  });
}

/** There, giving a field the focus brings up a keyboard over the story. */
export function isTouchScreen() {
  return matchMedia('(pointer: coarse)').matches;
}

/** @param {number} time In milliseconds since 1970. */
export function timeElement(time) {
  const text = new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  return element('time', {}, text);
}

/**
 * Whether the keyboard is somewhere in the player that `node` belongs to. Only then may we move it.
 * @param {Node} node
 */
export function playerHasFocus(node) {
  const root = node.getRootNode();
  return root instanceof ShadowRoot && root.activeElement !== null;
}

/**
 * Whether the key would type a letter, were the focus in a field. Space presses buttons and scrolls.
 * @param {KeyboardEvent} event
 */
export function isTyping({ key, ctrlKey, metaKey }) {
  return key.length === 1 && key !== ' ' && !ctrlKey && !metaKey;
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  // Safari fetches the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
