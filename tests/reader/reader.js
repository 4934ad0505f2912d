// The reader's eyes and hands, and what they remember. Every input is a real key, click or tap.

import { setTimeout as sleep } from 'node:timers/promises';
import { pauseBetweenTaps } from '../support/browser.js';
import { listStored, lookAtPlayer } from './in-page.js';

/** Far longer than anything should take, so that a loaded machine raises no false alarm. */
export const PATIENCE_MS = 20_000;
const POLL_MS = 15;

/** The page has done something wrong. */
export class Failure extends Error {}

export class Reader {
  /** What has been done, in words. */
  steps = [];
  /** The tab in use. */
  page;
  /** The choices of the present step. */
  random;
  /** Where the game should be, in the model. */
  position;
  /** The position at which each named save was made. */
  saves = new Map();
  /** The names of the saves that the reader has deleted. */
  deleted = [];
  /** The paths of the backups that the reader has made. */
  backups = [];
  /** For each marker that has been typed, the name of its field. */
  markers = new Map();
  /** What Notes should hold. */
  notes = '';
  /** Part of a command that has been typed and not entered. */
  draft = '';
  #tapPause;

  constructor({ plan, model, faults, address, folder }) {
    Object.assign(this, { plan, model, faults, address, folder });
  }

  note(text) {
    this.steps.push(`    ${text}`);
  }

  look() {
    return this.page.evaluate(lookAtPlayer);
  }

  find(selector, options) {
    return this.page.locator('triptych-player').locator(selector, options);
  }

  button(name, within = '.frame') {
    return this.find(within).getByRole('button', { name, exact: true });
  }

  /** Whether a pane can stay open beside the story. */
  get hasRoom() {
    const { width, height } = this.page.viewportSize();
    return width >= 1000 && height >= 600;
  }

  /** Looks until the condition holds, and gives that view. Gives nothing if the time runs out. */
  async waitFor(condition, patience = PATIENCE_MS) {
    for (const end = Date.now() + patience; ; await sleep(POLL_MS)) {
      // The last look comes after the end, in case this process was the one that was held up.
      const isLast = Date.now() > end;
      const view = await this.look();
      const hasFailed = view.offers.includes('Try again');
      if (!hasFailed && (await condition(view))) return view;
      if (isLast) return undefined;
      if (hasFailed) await this.#tryAgain();
    }
  }

  /** As `waitFor`, but fails with `problem` if the time runs out. */
  async expect(problem, condition) {
    const view = await this.waitFor(condition);
    if (!view) throw new Failure(problem);
    return view;
  }

  /** A read of every store is answered only after the page's own reads and writes so far. */
  async waitForStorage() {
    await this.page.evaluate(listStored);
  }

  expectShown(name, locator) {
    return this.expect(`${name} did not appear.`, () => locator.first().isVisible());
  }

  expectGone(name, locator) {
    return this.expect(`${name} did not close.`, () => locator.first().isHidden());
  }

  async #tryAgain() {
    if (this.faults.failedDownloads === 0)
      throw new Failure('Try again is offered, though no download has failed.');
    this.note('let downloads work, and press Try again');
    this.faults.mendDownloads();
    const button = this.button('Try again', ':scope').first();
    // The notice may stay up during the new attempt, and then go by itself.
    await this.press(button, { timeout: 2000 })
      .then(() => button.waitFor({ state: 'hidden', timeout: 1000 }))
      .catch(() => {});
  }

  /** Clicks, or on a phone taps. */
  async press(locator, options) {
    if (!this.plan.isPhone) return locator.click(options);
    await this.#tapPause;
    await locator.tap(options);
    this.#tapPause = pauseBetweenTaps();
  }

  async pressButton(name, within) {
    this.note(`press ${name}`);
    await this.press(this.button(name, within).first());
  }

  async pressKey(key) {
    this.note(`key ${JSON.stringify(key)}`);
    await this.page.keyboard.press(key);
  }

  /** Types wherever the focus is, as fast as the browser takes it. A line break is Enter. */
  async type(text) {
    this.note(`type ${JSON.stringify(text)}`);
    await this.page.keyboard.type(text);
  }

  async paste(text) {
    this.note(`paste ${JSON.stringify(text)}`);
    await this.page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await this.page.keyboard.press('ControlOrMeta+v');
  }

  /** Clicks a field that is not the game's, and adds to it. Gives what the field then holds. */
  async typeInField(name, field, words = this.random.pick(['west', 'look', 'undo', 'take all'])) {
    const marker = this.random.marker();
    const text = `${words} ${marker}`;
    this.markers.set(marker, await field.evaluate((it) => it.ariaLabel ?? it.type));
    this.note(`click in ${name}`);
    await this.press(field);
    await this.page.keyboard.press('ControlOrMeta+End');
    const before = await field.inputValue();
    await this.type(text);
    const [value, { typed }] = [await field.inputValue(), await this.look()];
    if (value !== before + text)
      throw new Failure(
        `What was typed in ${name} is not there.\n` +
          `It holds ${JSON.stringify(value)}, and the command line ${JSON.stringify(typed)}.`,
      );
    return value;
  }

  async dismissNotices() {
    const cross = this.find('.notice .dismiss:visible').first();
    for (let tries = 0; tries < 4 && (await cross.isVisible()); tries++) {
      this.note('dismiss a notice');
      // A notice may go by itself.
      await this.press(cross, { timeout: 2000 }).catch(() => {});
    }
  }

  /** Gives the game the keyboard: by a click on its field, or with Tab if that is out of sight. */
  async focusGame() {
    const { hasFocus, wait } = await this.look();
    if (hasFocus) return;
    const field = this.find(`.command-line[data-wait=${wait}] input, .ask input`).first();
    this.note('click in the command line');
    await this.press(field, { timeout: 1500 }).catch(() => {});
    for (let tabs = 0; tabs < 100; tabs++) {
      const view = await this.look();
      if (view.hasFocus || view.wait !== wait) return;
      await this.page.keyboard.press('Tab');
    }
    throw new Failure('The command line cannot be given the focus.');
  }
}
