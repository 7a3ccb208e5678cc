// Notices an answer that was meant for the post before: the second half of a double click, or a key that was hit twice.

/** Longer than a slow double click, and shorter than it takes to read a post and aim at an answer. */
const READING_MILLIS = 1000;

export class Haste {
  #shownAt = -Infinity;
  #lastKey = "";
  #expected = true;
  /** Whether the latest click or key came too soon to be an answer to the post on the screen. */
  tooSoon = false;

  /** @param {boolean} expected false if the post took another's place while the coder was reading */
  shown(expected) {
    this.#shownAt = performance.now();
    this.#expected = expected;
  }

  /** @param {MouseEvent} event */
  click({ detail }) {
    // A key that presses a button also makes a click, whose count is 0.
    if (detail > 0) {
      this.tooSoon = detail > 1 || this.#isNew();
      this.#lastKey = "";
    }
  }

  /** @param {string} key */
  key(key) {
    this.tooSoon = this.#isNew() && (key === this.#lastKey || !this.#expected);
    this.#lastKey = key;
  }

  #isNew() {
    return performance.now() - this.#shownAt < READING_MILLIS;
  }
}
