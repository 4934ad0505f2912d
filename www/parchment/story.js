// The story that a page names, in any of the ways that Parchment and Quixe have had.

import { streamOf } from '../../api/base64.js';
import { fill } from '../i18n/language.js';
import { words } from '../i18n/parchment.js';
import { inFull, readOrigin } from '../sources.js';
import { element } from '../ui/dom.js';
import { readResources } from './resources.js';

/** @import { Files, Watch } from '../sources.js' */
/** @typedef {Record<string, any>} Options */

/** Domains that allow any page to fetch from them. Parchment has the same list. */
const DIRECT_DOMAINS = ['ifarchive.org'];

/**
 * @param {Options} options
 * @param {unknown} given A story that the page has handed over.
 * @param {unknown} format How that is written, as Quixe is told.
 * @returns {{ address?: string, read(watch: Watch): Promise<Files> } | undefined}
 */
export function findStory(options, given, format) {
  const named = namedIn(options);
  const asked = new URLSearchParams(location.search).get('story');
  // Quixe lets the address overrule the page, and Parchment does not.
  const isQuixe = !Reflect.get(window, 'parchment_options');
  const mayAsk = isQuixe
    ? (options.use_query_story ?? true)
    : !named && !given && !options.lock_story;
  // Anyone can make such an address, so a script that it names is read and never run.
  if (asked && mayAsk) return { address: asked, read: (watch) => download(asked, options, watch) };
  if (!given && !named) return undefined;

  const isAddress = !given && !/^(embedded|data):/i.test(named);
  /** @type {(watch: Watch) => Promise<Files>} */
  const readStory = async (watch) => {
    if (given) return [{ name: '', bytes: await decode(given, Object(format).format ?? format) }];
    if (named.startsWith('embedded:')) return [await readEmbedded(named.slice('embedded:'.length))];
    if (!isScript(named)) return download(named, options, watch);
    const name = named.replace(/[?#].*/, '').replace(/.*\/|\.js$/gi, '');
    return [{ name, bytes: await decode(await runScript(named, options), 'base64') }];
  };
  const read = async (/** @type {Watch} */ watch) => {
    const story = await readStory(watch);
    return [...story, ...(await readResources(await resourceMap(options), watch))];
  };
  return { address: isAddress ? named : undefined, read };
}

/** @param {string} address */
const isScript = (address) => /\.js($|[?#])/i.test(address);

/** @type {(options: Options) => string} */
function namedIn({ story, default_story: usual, jsonp, lib_path: folder = '' }) {
  if (story?.url) return jsonp ? folder + story.url : story.url;
  /** @type {string[]} */
  const all = [typeof story === 'string' ? story : (usual ?? [])].flat();
  // A list gives the story, and then a script that holds it for a page that is opened as a file.
  return (location.protocol === 'file:' && all.find(isScript)) || (all[0] ?? '');
}

/** @param {Options} options */
async function resourceMap(options) {
  const { story, jsonp, lib_path: folder = '', resources, image_info_map: images } = options;
  // Inform leaves the placeholder in its brackets if it has made no map.
  if (jsonp && story?.resource_map && !story.resource_map.startsWith('['))
    return runScript(`${folder}jsresourcemap.js`, options);
  const map = resources ?? images;
  return typeof map === 'string' ? Reflect.get(window, map) : map;
}

/** @type {(address: string, options: Options, watch: Watch) => Promise<Files>} */
function download(address, options, watch) {
  const {
    proxy_url: proxy,
    use_proxy: mayUse = true,
    direct_domains: direct = DIRECT_DOMAINS,
  } = options;
  const story = new URL(address, document.baseURI);
  const isAt = (/** @type {string} */ domain) => `.${story.hostname}`.endsWith(`.${domain}`);
  const isElsewhere = story.protocol.startsWith('http') && story.origin !== location.origin;
  if (isElsewhere && direct.some(isAt)) story.protocol = 'https:';
  else if (isElsewhere && proxy && mayUse) {
    const through = new URL(proxy, document.baseURI);
    through.searchParams.set('url', story.href);
    const name = story.pathname.replace(/.*\//, '');
    return readOrigin(through, watch).then(([file]) => [{ ...file, name }]);
  }
  return readOrigin(story, watch);
}

/**
 * Gives what the script passes to the function that it calls. Unlike a download, that works from a disk.
 * @type {(address: string, options: Options) => Promise<any>}
 */
function runScript(address, { jsonp = 'processBase64Zcode' }) {
  const before = Reflect.get(window, jsonp);
  const script = element('script', { src: inFull(address) });
  return new Promise((resolve, reject) => {
    Reflect.set(window, jsonp, (/** @type {any} */ it) => resolve(it?.data ?? it));
    script.onload = () => reject(new Error(fill(words.noStoryInScript, { address })));
    script.onerror = () => reject(new Error(fill(words.notFetched, { address })));
    document.head.append(script);
  }).finally(() => {
    Reflect.set(window, jsonp, before);
    script.remove();
  });
}

/** In a page that Parchment has made of one file. @param {string} name */
async function readEmbedded(name) {
  const holder = document.getElementById(name);
  if (!(holder instanceof HTMLScriptElement)) throw new Error(fill(words.notEmbedded, { name }));
  const stream = streamOf(holder.text);
  const isPacked = holder.type.endsWith(';gzip');
  const contents = isPacked ? stream.pipeThrough(new DecompressionStream('gzip')) : stream;
  return { name, bytes: await new Response(contents).arrayBuffer() };
}

/** @type {(story: any, format: unknown) => Promise<ArrayBuffer | Uint8Array>} */
async function decode(story, format) {
  if (format === 'base64') return new Response(streamOf(story)).arrayBuffer();
  return format === 'raw'
    ? Uint8Array.from(story, (it) => `${it}`.charCodeAt(0))
    : new Uint8Array(story);
}
