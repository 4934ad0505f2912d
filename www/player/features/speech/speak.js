// Reads text aloud.

const PATIENCE_MS = 1000;

let turn = 0;

export function hush() {
  turn++;
  speechSynthesis.cancel();
}

/**
 * In place of whatever is being said. Says false if the device has no voice for the language.
 * @param {string} text
 * @param {string} language
 */
export async function speak(text, language) {
  hush();
  const [own, voice] = [turn, await voiceFor(language)];
  if (!voice || own !== turn) return Boolean(voice);
  // Chrome cuts off a long utterance.
  for (const segment of sentencesOf(text.replace(/>\s*$/, ''))) {
    if (segment.trim())
      speechSynthesis.speak(
        Object.assign(new SpeechSynthesisUtterance(segment), { voice, lang: voice.lang }),
      );
  }
  return true;
}

/** `Intl.Segmenter` came only in Firefox 125. @param {string} text */
const sentencesOf = (text) => text.split(/\n+|(?<=[.!?…])\s+(?=\p{Lu})/u);

/**
 * Any other than a local one would send the text to a server.
 * @param {string} language
 */
async function voiceFor(language) {
  // Chrome lists none until it has been asked once.
  if (speechSynthesis.getVoices().length === 0) {
    await new Promise((resolve) => {
      speechSynthesis.addEventListener('voiceschanged', resolve, { once: true });
      setTimeout(resolve, PATIENCE_MS);
    });
  }
  const code = (/** @type {string} */ tag) => tag.split(/[-_]/)[0].toLowerCase();
  const voices = speechSynthesis
    .getVoices()
    .filter((it) => it.localService && code(it.lang) === code(language));
  const wanted = [language, ...navigator.languages];
  return (
    voices.find((it) => it.default) ?? voices.find((it) => wanted.includes(it.lang)) ?? voices[0]
  );
}
