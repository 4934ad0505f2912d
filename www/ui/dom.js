/**
 * Attributes, and listeners such as `onclick`. Whatever is false or undefined is left out.
 * @typedef {{ [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => unknown } & Record<string, unknown>} Attributes
 * @typedef {(Node | string | false | undefined)[]} Children
 */

/**
 * Makes an element. Strings become text nodes, so nothing given here can become markup.
 * @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: Attributes, ...children: Children) => HTMLElementTagNameMap[Tag]}
 */
export const element = (tag, attributes, ...children) =>
  dress(document.createElement(tag), attributes, children);

/** @type {<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes?: Attributes, ...children: Children) => SVGElementTagNameMap[Tag]} */
export const svg = (tag, attributes, ...children) =>
  dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * Adds attributes, listeners and children to an element.
 * @template {Element} Made
 * @param {Made} made
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function dress(made, attributes = {}, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function')
      made.addEventListener(name.slice(2), /** @type {any} */ (value));
    else if (value !== false && value !== undefined) made.setAttribute(name, `${value}`);
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @type {(label: Node | string, action: () => unknown, className?: string) => HTMLButtonElement} */
export const button = (label, action, className) =>
  element('button', { type: 'button', class: className, onclick: action }, label);

/** @type {(sign: string, label: string, action: () => unknown, className: string) => HTMLElement} */
export const signButton = (sign, label, action, className) =>
  Object.assign(button(sign, action, className), { title: label, ariaLabel: label });

/** What scrolls must be within reach of a keyboard. @type {(className: string, label: string) => HTMLElement} */
export const scrollable = (className, label) =>
  element('div', { class: className, role: 'group', tabindex: 0, 'aria-label': label });

/**
 * Whether the key is an input method's. Safari ends the composition before the Enter that does so.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** A listener for `keydown`. @type {(wanted: string, action: () => unknown) => (event: KeyboardEvent) => void} */
export const onKey = (wanted, action) => (event) => {
  if (event.key !== wanted || isComposing(event)) return;
  event.preventDefault();
  action();
};

/** A listener for `mousedown`, which also leaves a phone's keyboard up, or down. @param {Event} event */
export const keepFocus = (event) => event.preventDefault();

/** Attributes for a field that takes names or commands, which a phone must not correct. */
export const VERBATIM = {
  autocapitalize: 'none',
  autocomplete: 'off',
  autocorrect: 'off',
  spellcheck: 'false',
};

/**
 * A hidden field, whose `click` asks for a file.
 * @param {(files: File[]) => unknown} onPick
 */
export function filePicker(onPick, picker = element('input', { type: 'file', hidden: '' })) {
  const onchange = () => {
    if (picker.files?.length) onPick([...picker.files]);
    // Picking the same file again must count as a change.
    picker.value = '';
  };
  return dress(picker, { onchange });
}

/** On a touch screen, giving a field the focus brings up a keyboard over the story. */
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

/** Whether keys that are pressed here are the element's own. @param {EventTarget | null} target */
export const isField = (target) =>
  target instanceof HTMLElement &&
  (target.isContentEditable || target.matches('input, textarea, select'));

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
