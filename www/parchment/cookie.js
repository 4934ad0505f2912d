/** @param {string} name */
export function cookie(name) {
  try {
    const pair = document.cookie.split('; ').find((it) => it.startsWith(`${name}=`));
    return pair?.slice(name.length + 1);
  } catch {
    // A sandboxed frame has no cookies.
    return undefined;
  }
}
