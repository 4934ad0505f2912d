// Long work is done in slices, and the browser gets a turn between them.

export class Slices {
  #milliseconds;
  #began = performance.now();

  constructor(milliseconds = 30) {
    this.#milliseconds = milliseconds;
  }

  get isOver() {
    return performance.now() - this.#began > this.#milliseconds;
  }

  async next() {
    await new Promise((resolve) => setTimeout(resolve));
    this.#began = performance.now();
  }
}
