// A terminal's screen, as far as progress bars and spinners need one. It has no height, so nothing scrolls away.

/** The cursor goes no further than this beyond a line's text, so that a few bytes cannot ask for a million spaces. */
const WIDTH = 200;

/** @typedef {{ text: string, style: string }} Run */
/** @typedef {{ characters: string[], styles: string[] }} Line */

/** @returns {Line} */
const emptyLine = () => ({ characters: [], styles: [] });

export class Screen {
  #lines = [emptyLine()];
  #row = 0;
  #column = 0;
  #saved = { row: 0, column: 0 };
  /** Whether a carriage return has just come. Text after it replaces the line, and leaves no tail of a longer one. */
  #isRestarting = false;

  get #line() {
    return this.#lines[this.#row];
  }

  /**
   * @param {string} text It has no control characters but tabs.
   * @param {string} style
   */
  write(text, style) {
    if (text === "") return;
    if (this.#isRestarting) this.#cutLine(0);
    this.#isRestarting = false;
    const { characters, styles } = this.#line;
    this.#column = Math.min(this.#column, Math.max(characters.length, WIDTH));
    while (characters.length < this.#column) {
      characters.push(" ");
      styles.push("");
    }
    for (const character of text) {
      characters[this.#column] = character;
      styles[this.#column] = style;
      this.#column += 1;
    }
  }

  newLine() {
    if (this.#row === this.#lines.length - 1) this.#lines.push(emptyLine());
    this.#moveTo(this.#row + 1, 0);
  }

  carriageReturn() {
    this.#column = 0;
    this.#isRestarting = true;
  }

  /**
   * Obeys a control sequence that moves the cursor or erases. Others are ignored.
   * @param {string} command The sequence's last character.
   * @param {number} parameter Its first number, or 0.
   */
  control(command, parameter) {
    const [row, column] = [this.#row, this.#column];
    const count = parameter || 1;
    switch (command) {
      case "A":
        return this.#moveTo(row - count, column);
      case "B":
        return this.#moveTo(row + count, column);
      case "C":
        return this.#moveTo(row, column + count);
      case "D":
        return this.#moveTo(row, column - count);
      case "E":
        return this.#moveTo(row + count, 0);
      case "F":
        return this.#moveTo(row - count, 0);
      case "G":
        return this.#moveTo(row, count - 1);
      case "H":
      case "f":
        return this.#startBelow();
      case "J":
        return parameter === 0 ? this.#eraseBelow() : this.#startBelow();
      case "K":
        return this.#eraseInLine(parameter);
      case "s":
        return this.#save();
      case "u":
        return this.#moveTo(this.#saved.row, this.#saved.column);
    }
  }

  /**
   * The screen's text, in runs of one style.
   * @returns {Run[]}
   */
  runs() {
    /** @type {Run[]} */
    const runs = [];
    /** @param {string} text @param {string} style */
    const add = (text, style) => {
      const last = runs.at(-1);
      if (last?.style === style) last.text += text;
      else runs.push({ text, style });
    };
    for (const [row, { characters, styles }] of this.#lines.entries()) {
      if (row > 0) add("\n", "");
      let start = 0;
      for (let end = 1; end <= characters.length; end++) {
        if (styles[end] === styles[start]) continue;
        add(characters.slice(start, end).join(""), styles[start]);
        start = end;
      }
    }
    return runs;
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #moveTo(row, column) {
    this.#row = Math.max(0, Math.min(row, this.#lines.length - 1));
    this.#column = Math.max(0, Math.min(column, Math.max(this.#line.characters.length, WIDTH)));
    this.#isRestarting = false;
  }

  #save() {
    this.#saved = { row: this.#row, column: this.#column };
  }

  /** Moves to a fresh line below all text. Clearing the screen or jumping across it would lose text of the log. */
  #startBelow() {
    this.#moveTo(this.#lines.length - 1, 0);
    if (this.#line.characters.length > 0) this.newLine();
  }

  #eraseBelow() {
    this.#cutLine(this.#column);
    this.#lines.length = this.#row + 1;
  }

  /** @param {number} part 0 is from the cursor on, 1 is up to the cursor, and 2 is all. */
  #eraseInLine(part) {
    const { characters, styles } = this.#line;
    const reachesTheEnd = this.#column + 1 >= characters.length;
    if (part === 0) {
      this.#cutLine(this.#column);
    } else if (part === 2 || reachesTheEnd) {
      this.#cutLine(0);
    } else {
      const end = Math.min(this.#column + 1, WIDTH);
      characters.fill(" ", 0, end);
      styles.fill("", 0, end);
    }
  }

  /** @param {number} length */
  #cutLine(length) {
    const { characters, styles } = this.#line;
    if (length >= characters.length) return;
    characters.length = length;
    styles.length = length;
  }
}
