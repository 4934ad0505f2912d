// How a game tells its features what happens. The listeners go when the game does.

/** @template {Record<string, unknown[]>} Events The arguments of each event, by its name. */
export class Emitter {
  /** @type {{ [Name in keyof Events]?: ((...details: Events[Name]) => unknown)[] }} */
  #listeners = {};

  /** @type {<Name extends keyof Events>(name: Name, listener: (...details: Events[Name]) => unknown) => void} */
  on = (name, listener) => void (this.#listeners[name] ??= []).push(listener);

  /**
   * Gives what each listener has returned.
   * @type {<Name extends keyof Events>(name: Name, ...details: Events[Name]) => unknown[]}
   */
  emit = (name, ...details) => this.#listeners[name]?.map((it) => it(...details)) ?? [];
}
