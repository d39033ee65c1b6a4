/** A value that tells its watchers when it changes. Controls, settings and features share state through these. */
export class Observable<Value> {
  readonly #watchers = new Set<(value: Value) => void>();
  #value: Value;

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    for (const watcher of [...this.#watchers]) watcher(this.#value);
  }

  /** Calls `watcher` after every change, until the returned function is called. */
  onChange(watcher: (value: Value) => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** Like `onChange`, but also calls `watcher` at once. */
  watch(watcher: (value: Value) => void): () => void {
    watcher(this.#value);
    return this.onChange(watcher);
  }

  /** A value that follows this one for as long as both exist. */
  map<Derived>(derive: (value: Value) => Derived): Observable<Derived> {
    const derived = new Observable(derive(this.#value));
    this.onChange((value) => (derived.value = derive(value)));
    return derived;
  }

  /** Calls `start` for each truthy value, and the functions that it returns when that value goes. */
  whileSet(start: (value: NonNullable<Value>) => readonly (() => void)[]): void {
    let stops: readonly (() => void)[] = [];
    this.watch((value) => {
      for (const stop of stops) stop();
      stops = value ? start(value) : [];
    });
  }
}
