/** Whether a file is one that a system adds to a folder. @param {string} name */
export const isClutter = (name) => /(^|\/)(\.[^/]*|thumbs\.db|desktop\.ini)$/i.test(name);
