import { TorusLifeError } from '../../core/errors.ts';
import { isCancellation } from '../../core/task.ts';
import type { Command } from '../commands/command.ts';
import { button, closeButton, element } from '../dom.ts';

export interface NoticeOptions {
  /** Information fades by itself, later if it has actions. Warnings and errors stay until dismissed. */
  readonly kind?: 'info' | 'warning' | 'error';
  /** Buttons; pressing one also dismisses the notice. */
  readonly actions?: readonly Command[];
  /** A notice replaces the one before it on the same topic. The default is the text itself. */
  readonly topic?: string;
}

const MOST_AT_ONCE = 3;
const SHORTEST_STAY_MS = 4000;
const STAY_MS_PER_CHARACTER = 60;
const STAY_MS_PER_ACTION = 15_000;

/** Short messages that never take the focus or block the page. */
export class Notices {
  readonly #list: HTMLElement;
  readonly #shown = new Map<string, HTMLElement>();
  /** For each command or field whose work failed, the topic of its error, so that a success can dismiss it. */
  readonly #failures = new WeakMap<object, string>();

  constructor(list: HTMLElement) {
    this.#list = list;
  }

  /** Returns a function that takes the notice away. */
  show(text: string, { kind = 'info', actions = [], topic = text }: NoticeOptions = {}): () => void {
    const notice = element('div', { class: `notice card ${kind}`, role: kind === 'info' ? 'status' : 'alert' });
    const dismiss = (): void => {
      if (this.#shown.get(topic) === notice) this.dismiss(topic);
    };
    const buttons = actions.map((action) =>
      button(action.label, () => {
        dismiss();
        return this.attempt(() => action.run(''), action.run);
      }),
    );
    notice.append(element('p', {}, text), ...buttons, closeButton('Dismiss', dismiss));

    this.dismiss(topic);
    this.#makeRoom();
    this.#shown.set(topic, notice);
    this.#list.append(notice);
    const fade = (): void => {
      if (notice.matches(':hover, :focus-within')) setTimeout(fade, SHORTEST_STAY_MS);
      else dismiss();
    };
    const stayMs = SHORTEST_STAY_MS + text.length * STAY_MS_PER_CHARACTER + actions.length * STAY_MS_PER_ACTION;
    if (kind === 'info') setTimeout(fade, stayMs);
    return dismiss;
  }

  dismiss(topic: string): void {
    this.#shown.get(topic)?.remove();
    this.#shown.delete(topic);
  }

  /** Shows an error, unless it is a cancellation. One that is no TorusLifeError is a bug, so it is also logged. */
  report(error: unknown, topic?: string): void {
    if (isCancellation(error)) return;
    if (error instanceof TorusLifeError) {
      this.show(error.message, { kind: 'error', topic });
      return;
    }
    console.error(error);
    const cause = error instanceof Error ? error.message : String(error);
    this.show(`Something went wrong: ${cause}`, { kind: 'error', topic });
  }

  /**
   * Runs `work` and reports whatever it throws. Commands, fields and tools already run this way.
   * The error goes away when work of the same `owner` later succeeds.
   */
  async attempt(work: () => unknown, owner: object = work): Promise<void> {
    try {
      await work();
      this.#forgetFailure(owner);
    } catch (error) {
      this.#forgetFailure(owner);
      if (error instanceof TorusLifeError) this.#failures.set(owner, error.message);
      this.report(error);
    }
  }

  #forgetFailure(owner: object): void {
    const topic = this.#failures.get(owner);
    if (topic !== undefined) this.dismiss(topic);
    this.#failures.delete(owner);
  }

  /** Drops the oldest notices. Those with buttons go last, since a button may be the only way to save a board. */
  #makeRoom(): void {
    if (this.#shown.size < MOST_AT_ONCE) return;
    const all = [...this.#shown];
    const [topic] = all.find(([, notice]) => !notice.querySelector('.button:not(.close)')) ?? all[0] ?? [];
    if (topic !== undefined) this.dismiss(topic);
  }
}
