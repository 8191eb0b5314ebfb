/** All that the reader has chosen lives in the URL's fragment, so that a view can be shared. */
type Changes = Record<string, string | undefined>;

export function read(key: string): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get(key) ?? undefined;
}

export function hrefWith(changes: Changes): string {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(changes)) {
    if (value) state.set(key, value);
    else state.delete(key);
  }
  return `#${state}`;
}

/** Changes the view without a new entry in the history, as typing or sorting does. */
export function change(changes: Changes): void {
  history.replaceState(history.state, "", hrefWith(changes));
  dispatchEvent(new Event("hashchange"));
}

/** Changes the view as a link does, so that Back undoes this choice and no other. */
export function navigate(changes: Changes): void {
  history.pushState(null, "", hrefWith(changes));
  dispatchEvent(new Event("hashchange"));
}

/** What an entry of the history keeps besides its URL. */
export interface Visit {
  /** How far the window and each table were scrolled, by name. */
  scrolled?: Record<string, [left: number, top: number]>;
  /** How many entries back the page is without a dialog. Absent if a link from outside opened it. */
  dialogs?: number;
}

export const visit = (): Visit | null => history.state;

export function remember(facts: Visit): void {
  history.replaceState({ ...visit(), ...facts }, "");
}
