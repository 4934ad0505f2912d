// The addresses in a style sheet: its fonts, its images and the sheets that it imports.

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
/** Comments and other strings are matched too, so that nothing inside them is taken for an address. */
const TOKEN = new RegExp(
  String.raw`/\*.*?\*/|(@import\s*)?(?:url\(\s*(${STRING}|(?:[^)\\]|\\.)*?)\s*\)|(${STRING}))`,
  'gis',
);

/** @param {string} written With any quotation marks and escapes. */
const unquoted = (written) =>
  written
    .replace(/^(["'])(.*)\1$/s, '$2')
    .replace(/\\(?:([\da-f]{1,5})\s?|(.))/gis, (_, code, letter) =>
      code ? String.fromCodePoint(parseInt(code, 16)) : letter,
    );

/**
 * Gives the sheet with its addresses changed.
 * @param {string} css
 * @param {(address: string, isImport: boolean) => Promise<string | undefined>} change Gives nothing
 *   to leave one as it is.
 */
export async function changeAddresses(css, change) {
  /** @type {(string | undefined)[]} */
  const changed = [];
  for (const [, rule = '', inUrl, string] of css.matchAll(TOKEN)) {
    const written = inUrl ?? (rule && string);
    const address = written && (await change(unquoted(written), Boolean(rule)));
    changed.push(address ? `${rule}url(${JSON.stringify(address)})` : undefined);
  }
  return css.replace(TOKEN, (token) => changed.shift() ?? token);
}

/**
 * Puts the files that a sheet names inside it. An address on the web is left as it is.
 * @param {string} name The sheet's path, with `/` between its folders.
 * @param {object} files
 * @param {(path: string) => Promise<Uint8Array | undefined>} files.read
 * @param {(bytes: Uint8Array) => string | Promise<string>} files.toBase64
 */
export async function packStylesheet(name, { read, toBase64 }) {
  const used = new Set([name]);
  /** @type {Set<string>} */
  const missing = new Set();

  /** @type {(path: string, bytes: Uint8Array, above: string[]) => Promise<string>} */
  const pack = (path, bytes, above) =>
    changeAddresses(textOf(path, bytes), async (address, isImport) => {
      if (/^([a-z][\w+.-]*:|\/\/|#)/i.test(address)) return undefined;
      const target = pathFrom(path, address);
      if (above.includes(target)) return 'data:text/css,';
      const contents = await read(target);
      (contents ? used : missing).add(target);
      if (!contents) return undefined;
      if (isImport) {
        const inner = new TextEncoder().encode(await pack(target, contents, [...above, target]));
        return `data:text/css;charset=utf-8;base64,${await toBase64(inner)}`;
      }
      // A browser knows fonts, and all images but SVG, by their contents.
      const type = /\.svg$/i.test(target) ? 'image/svg+xml' : 'application/octet-stream';
      return `data:${type};base64,${await toBase64(contents)}${address.match(/#.+/)?.[0] ?? ''}`;
    });

  const bytes = await read(name);
  if (!bytes) throw new Error(`There is no style sheet “${name}”.`);
  return { css: await pack(name, bytes, [name]), used: [...used], missing: [...missing] };
}

/** @type {(path: string, bytes: Uint8Array) => string} */
function textOf(path, bytes) {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text.replace(/\r\n?/g, '\n');
  } catch {
    // The error below says why.
  }
  throw new Error(`The style sheet “${path}” is not UTF-8 text. Save it as UTF-8.`);
}

/** An address that starts with `/` is taken to be from the sheet's own folder. @type {(sheet: string, address: string) => string} */
function pathFrom(sheet, address) {
  const written = address.replace(/[?#].*/s, '').replaceAll('\\', '/');
  // Unlike decodeURIComponent, this does not throw on a stray percent sign.
  const path = new URLSearchParams(`path=${written.replace(/[+&]/g, encodeURIComponent)}`);
  const parts = sheet.split('/').slice(0, -1);
  for (const part of `${path.get('path')}`.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return parts.join('/');
}
