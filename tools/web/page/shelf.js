// Keeps what is too large for the page's address, so that it outlives a reload.

/** @template Value */
export class Shelf {
  #name;
  #most;
  /** @type {Map<string, Value>} */
  #entries = new Map();

  /**
   * @param {string} name
   * @param {number} most Older entries make room.
   */
  constructor(name, most) {
    this.#name = `orbital ${name}`;
    this.#most = most;
    this.#entries = new Map(this.#stored());
  }

  /** @param {string} key */
  get(key) {
    return this.#entries.get(key);
  }

  values() {
    return [...this.#entries.values()];
  }

  /**
   * @param {string} key
   * @param {Value} value
   */
  put(key, value) {
    this.#entries.set(key, value);
    // Another tab may have stored more meanwhile.
    const others = this.#stored().filter(([each]) => each !== key);
    for (const kept = [...others, [key, value]].slice(-this.#most); kept.length > 0; kept.shift()) {
      try {
        return localStorage.setItem(this.#name, JSON.stringify(kept));
      } catch {
        // The storage is full or forbidden, so fewer entries are tried.
      }
    }
  }

  /** @returns {[string, Value][]} */
  #stored() {
    try {
      return JSON.parse(localStorage.getItem(this.#name) ?? "[]");
    } catch {
      return [];
    }
  }
}
