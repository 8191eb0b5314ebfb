/** The loop's conversations, in memory. Each turn is kept apart, so trimming cuts between turns. */
export class Sessions {
  readonly #turns = new Map<string, object[][]>();
  readonly #keepMessages: number;

  constructor(keepMessages = Number.POSITIVE_INFINITY) {
    this.#keepMessages = keepMessages;
  }

  /** Plays a turn, which appends to `history`. What it appended is kept, however it ends. */
  async continue<T>(session: string, play: (history: object[]) => Promise<T>): Promise<T> {
    const turns = this.#turns.get(session) ?? [];
    this.#turns.set(session, turns);
    while (turns.flat().length > this.#keepMessages) turns.shift();
    const history = turns.flat();
    const start = history.length;
    try {
      return await play(history);
    } finally {
      turns.push(history.slice(start));
    }
  }
}
