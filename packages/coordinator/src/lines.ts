/** Cuts a byte stream into lines without ever holding more than one line of `limitBytes`. */
export class LineSplitter {
  readonly #limitBytes: number;
  #parts: Buffer[] = [];
  #heldBytes = 0;

  constructor(limitBytes: number) {
    this.#limitBytes = limitBytes;
  }

  /** Yields the lines that `chunk` completes, without their "\n". Throws past the limit. */
  *push(chunk: Buffer): Generator<Buffer> {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(0x0a, start);
      const part = chunk.subarray(start, end < 0 ? undefined : end);
      this.#heldBytes += part.length;
      if (this.#heldBytes > this.#limitBytes) {
        throw new RangeError(`longer than the limit of ${this.#limitBytes / 2 ** 20} MiB`);
      }
      this.#parts.push(part);
      if (end < 0) return;
      yield this.takeRest();
      start = end + 1;
    }
  }

  /** What has arrived of an unfinished line. */
  takeRest(): Buffer {
    const line = Buffer.concat(this.#parts);
    this.#parts = [];
    this.#heldBytes = 0;
    return line;
  }
}
