// The pictures and sounds that a page lists beside its story. They are fetched before it starts,
// and go to the machine with a map that `crates/formats/src/resource_map.rs` reads.

import { messageOf } from '../../api/errors.js';
import { readOrigin } from '../sources.js';

/**
 * One that cannot be fetched is left out, and the story plays without it.
 * @param {unknown} map Quixe's by numbers or as a list, or Inform's.
 * @param {import('../sources.js').Watch} watch
 * @returns {Promise<import('../sources.js').Files>}
 */
export async function readResources(map, { signal }) {
  const entries = Object.entries(Object(map)).filter(([, it]) => it?.url || it?.content);
  const reading = entries.map(async ([key, { url, content, alttext = '', ...entry }], index) => {
    try {
      const [{ bytes }] = url
        ? await readOrigin(url, { signal })
        : [{ bytes: new Uint8Array(content) }];
      const id = entry.usagenum ?? entry.id ?? entry.image ?? key;
      return entry.usage === 'exec' ? [] : [{ id, url: `resources/${index}`, alttext, bytes }];
    } catch (error) {
      console.warn(messageOf(error));
      return [];
    }
  });
  const found = (await Promise.all(reading)).flat();
  if (found.length === 0) return [];
  const list = JSON.stringify(found, ['id', 'url', 'alttext']);
  const files = found.map(({ url: name, bytes }) => ({ name, bytes }));
  return [{ name: 'resourcemap.json', bytes: new TextEncoder().encode(list) }, ...files];
}
