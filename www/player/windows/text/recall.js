/** The commands typed so far, to step through with the arrow keys. */
export class Recall {
  /** @type {string[]} */
  #commands = [];
  #position = 0;
  /** What was being typed before stepping back. */
  #draft = '';

  /** @param {string} command */
  add(command) {
    if (command.trim() && command !== this.#commands.at(-1)) this.#commands.push(command);
    this.#position = this.#commands.length;
  }

  /**
   * @param {1 | -1} direction
   * @param {string} current
   */
  step(direction, current) {
    if (this.#position === this.#commands.length) this.#draft = current;
    this.#position = Math.max(0, Math.min(this.#commands.length, this.#position + direction));
    return this.#commands[this.#position] ?? this.#draft;
  }
}
