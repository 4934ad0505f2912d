// Looking into the database that a page keeps, and tampering with it.

import assert from 'node:assert/strict';

/** Every store's keys and values, with bytes as `{ base64 }`. Waits for writes under way. */
export function dumpDatabase(page) {
  return page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open('triptych'));
    const stores = {};
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(resultOf));
      stores[name] = keys.map((key, index) => ({ key, value: values[index] }));
    }
    database.close();
    for (const { value } of stores.records ?? [])
      for (const file of value.files ?? []) file.bytes = await new Blob([file.bytes]).arrayBuffer();
    const asText = (_, it) =>
      it instanceof Uint8Array || it instanceof ArrayBuffer
        ? { base64: btoa(Array.from(new Uint8Array(it), (b) => String.fromCharCode(b)).join('')) }
        : it;
    return JSON.parse(JSON.stringify(stores, asText));
  });
}

/** The versions of each kind of record, each with its file as `text`, and the rows of `blocks` and `history`. */
export async function stored(page) {
  const { records = [], blocks = [], history = [] } = await dumpDatabase(page);
  const versions = records.map(({ value }) => ({
    ...value,
    text: Buffer.from(value.files?.[0]?.bytes.base64 ?? '', 'base64').toString(),
  }));
  const ofKind = (logs, kind) => logs[kind] ?? versions.filter((it) => it.kind === kind);
  return new Proxy({ blocks, history, then: false }, { get: ofKind });
}

/** Waits until what is `stored` is as wanted, and fails if it does not come to be. */
export async function untilStored(page, isAsWanted) {
  for (let tries = 0; !isAsWanted(await stored(page)); tries++)
    assert.ok(tries < 1000, `never stored: ${isAsWanted}`);
}

/** Keeps every read and write of a record waiting, as a slow disk does. Gives what ends that. */
export async function holdDatabase(page) {
  await page.evaluate(async () => {
    const request = indexedDB.open('triptych');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const store = request.result.transaction('records', 'readwrite').objectStore('records');
    const hold = () => window.isHeld && (store.count().onsuccess = hold);
    window.isHeld = true;
    hold();
    request.result.close();
  });
  return () => page.evaluate(() => (window.isHeld = false));
}

/** Puts a dump into the database. It may come before any page has made that. */
export function fillDatabase(page, dump) {
  return page.evaluate(async (text) => {
    const stores = JSON.parse(text, (_, it) =>
      it?.base64 === undefined ? it : Uint8Array.from(atob(it.base64), (c) => c.charCodeAt(0)),
    );
    const isMade = (await indexedDB.databases()).length > 0;
    const request = indexedDB.open(
      'triptych',
      isMade ? undefined : stores.drafts ? 4 : stores.blocks ? 3 : 2,
    );
    request.onupgradeneeded = () => {
      const keyPaths = {
        files: ['story', 'kind', 'name'],
        history: ['key', 'openedAt', 'writer', 'number'],
        shelf: 'key',
        contents: null,
        ...(stores.blocks && { blocks: ['key', 'id'], builds: 'key' }),
        ...(stores.drafts && { drafts: 'id', readings: ['title', 'reader', 'startedAt'] }),
      };
      for (const [name, keyPath] of Object.entries(keyPaths))
        request.result.createObjectStore(name, { keyPath });
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction(Object.keys(stores), 'readwrite');
    for (const [name, records] of Object.entries(stores)) {
      const store = transaction.objectStore(name);
      for (const { key, value } of records) store.put(value, store.keyPath ? undefined : key);
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    request.result.close();
  }, JSON.stringify(dump));
}
