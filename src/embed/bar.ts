import { formatCount } from '../core/text.ts';
import type { SimulationState } from '../simulation/state.ts';
import { element, pathPicture } from '../view/elements.ts';
import { ACTIONS, type Action, FIT, PLAY, RESTART, STEP, ZOOM_IN, ZOOM_OUT } from './actions.ts';

const PAUSE: Action = { ...PLAY, label: 'Pause', icon: 'M7 4.5v11M13 4.5v11' };
const CANCEL: Action = { ...PLAY, label: 'Cancel', icon: 'M5 5l10 10M15 5L5 15' };

/** The row of buttons under the board, with its generation and population. */
export class Bar {
  readonly element: HTMLElement;
  readonly #buttons: ReadonlyMap<Action, HTMLButtonElement>;
  readonly #generation = element('span');
  readonly #population = element('span', { class: 'population' });

  constructor(onPress: (action: Action) => void) {
    this.#buttons = new Map(ACTIONS.map((action) => [action, element('button', { type: 'button' })]));
    for (const [action, button] of this.#buttons) {
      dress(button, action);
      button.addEventListener('click', () => onPress(action));
    }
    const group = (name: string, ...actions: Action[]): HTMLElement =>
      element('span', { class: name }, ...actions.flatMap((action) => this.#buttons.get(action) ?? []));
    this.element = element(
      'div',
      { class: 'bar', part: 'bar', role: 'group', 'aria-label': 'Game of Life controls' },
      group('run', PLAY, STEP, RESTART),
      element('span', { class: 'figures' }, this.#generation, this.#population),
      group('zoom', ZOOM_OUT, ZOOM_IN),
      group('fit', FIT),
    );
  }

  show({ task, isRunning, generation, population }: SimulationState): void {
    const play = this.#buttons.get(PLAY);
    if (play) dress(play, task ? CANCEL : isRunning ? PAUSE : PLAY);
    const progress = task && `Working: ${Math.floor(100 * task.progress)}%`;
    this.#generation.textContent = progress ?? `Generation ${formatCount(generation)}`;
    this.#population.textContent = task || population === null ? '' : `${formatCount(population)} alive`;
  }
}

function dress(button: HTMLButtonElement, { label, icon, keys: [key = ''] }: Action): void {
  if (button.getAttribute('aria-label') === label) return;
  button.setAttribute('aria-label', label);
  button.title = `${label} (${key === ' ' ? 'Space' : key.toUpperCase()})`;
  button.replaceChildren(pathPicture('icon', '0 0 20 20', icon));
}
