/** What a provider that keeps conversations remembers of a trial's latest replies. */
import type { Message } from "./history.ts";
import type { Progress } from "./progress.ts";
import { Recent } from "./recent.ts";

export interface StoredTurn {
  progress: Progress;
  /** The ids of the calls that await a result. */
  calls: string[];
  /** Empty unless the store `keepsText`. */
  messages: Message[];
}

export interface StoredItem {
  /** False where the request told the provider to keep nothing. */
  kept: boolean;
  /** The id of the reasoning that this item must travel with. */
  needs?: string;
  message?: Message;
}

export class Store {
  readonly turns = new Recent<StoredTurn>();
  readonly items = new Recent<StoredItem>();
  /** Only a capture and a script of replies need the words, and they would make memory grow with the requests' size. */
  readonly keepsText: boolean;

  constructor(keepsText: boolean) {
    this.keepsText = keepsText;
  }
}
