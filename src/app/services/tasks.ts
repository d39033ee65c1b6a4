import type { TaskOptions } from '../../core/task.ts';
import { button, element } from '../dom.ts';
import type { EscapeStack } from './escape.ts';

export interface Progress {
  /** `fraction` is the share done, from 0 to 1. */
  update(fraction: number): void;
  finish(): void;
}

/** Work that ends sooner shows nothing, so that the page does not flicker. */
const QUIET_MS = 300;

/** Shows long work with a bar and a Cancel button, which Esc also presses. */
export class Tasks {
  readonly #list: HTMLElement;
  readonly #escape: EscapeStack;
  readonly #cancels = new Set<() => void>();

  constructor(list: HTMLElement, escapeStack: EscapeStack) {
    this.#list = list;
    this.#escape = escapeStack;
  }

  /** `label` is such as "Saving". If cancelled, rejects with an AbortError, which `Notices.report` passes over. */
  async run<Result>(label: string, work: (task: Required<TaskOptions>) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const progress = this.show(label, () => controller.abort());
    try {
      return await work({ signal: controller.signal, onProgress: progress.update });
    } finally {
      progress.finish();
    }
  }

  /** Shows a bar that the caller updates and ends itself. */
  show(label: string, cancel: () => void): Progress {
    const bar = element('progress', { 'aria-label': label, max: '1' });
    const percent = element('span', { class: 'figure muted' });
    const card = element(
      'div',
      { class: 'task card' },
      element('span', {}, label),
      bar,
      percent,
      button('Cancel', cancel),
    );
    const leaveEscape = this.#escape.push(cancel);
    this.#cancels.add(cancel);
    const timer = setTimeout(() => this.#list.append(card), QUIET_MS);
    return {
      update: (fraction: number): void => {
        bar.value = fraction;
        percent.textContent = `${Math.floor(fraction * 100)}%`;
      },
      finish: (): void => {
        clearTimeout(timer);
        card.remove();
        leaveEscape();
        this.#cancels.delete(cancel);
      },
    };
  }

  cancelAll(): void {
    for (const cancel of this.#cancels) cancel();
  }
}
