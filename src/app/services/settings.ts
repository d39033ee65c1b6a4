import { Observable } from '../../core/observable.ts';

/** Each setting has its own key, so that two tabs that change different ones keep both. */
const KEY_PREFIX = 'torus-life.settings.v1.';

/** Choices that outlive the page. Where storage is missing or full they last for the visit. */
export class Settings {
  #isStoring = true;

  /** The name is stored, so it must never change. A stored value that `isValid` refuses gives way to `initial`. */
  value<Value>(name: string, initial: Value, isValid: (stored: unknown) => boolean): Observable<Value> {
    const stored = read(KEY_PREFIX + name);
    const setting = new Observable(stored !== undefined && isValid(stored) ? (stored as Value) : initial);
    setting.onChange((value) => this.#isStoring && write(KEY_PREFIX + name, value));
    return setting;
  }

  /** Whatever settings `change` sets last for this visit only, as a link's do. */
  withoutStoring(change: () => void): void {
    this.#isStoring = false;
    try {
      change();
    } finally {
      this.#isStoring = true;
    }
  }

  flag(name: string, initial: boolean): Observable<boolean> {
    return this.value(name, initial, (stored) => typeof stored === 'boolean');
  }

  choice<const Value extends string | number>(
    name: string,
    initial: NoInfer<Value>,
    choices: readonly Value[],
  ): Observable<Value> {
    return this.value(name, initial, (stored) => choices.includes(stored as Value));
  }

  wholeNumber(name: string, initial: number, least: number, most: number): Observable<number> {
    const isInRange = (stored: number): boolean => stored >= least && stored <= most;
    return this.value(name, initial, (stored) => Number.isInteger(stored) && isInRange(stored as number));
  }
}

function read(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? '');
  } catch {
    return undefined;
  }
}

function write(key: string, value: unknown): void {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // No notice is needed here, because autosave already tells the user when storage is unavailable.
  }
}
