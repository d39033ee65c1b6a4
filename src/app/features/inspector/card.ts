import type { Explanation } from '../../../analysis/explain.ts';
import type { Bitmap } from '../../../core/bitmap.ts';
import type { Point } from '../../../core/geometry.ts';
import { formatCell } from '../../../core/text.ts';
import { closeButton, element } from '../../dom.ts';

/** Shows a cell among its neighbours, what it becomes, and the line of the rule that says so. */
export class ExplanationCard {
  readonly element: HTMLElement;
  readonly #title = element('h2');
  readonly #body = element('div');

  constructor(onClose: () => void) {
    this.element = element(
      'section',
      { class: 'card explanation', 'aria-label': 'Explanation of a cell' },
      element('div', { class: 'card-title' }, this.#title, closeButton('Close the explanation', onClose)),
      this.#body,
    );
  }

  showPrompt(): void {
    this.#title.textContent = 'Why does a cell live or die?';
    this.#body.replaceChildren(element('p', { class: 'muted' }, 'Point at a cell to see.'));
  }

  show(cell: Point, neighbourhood: Bitmap, explanation: Explanation): void {
    const { clauses, applies, willLive } = explanation;
    const nine = Array.from({ length: 9 }, (_, at) => square(neighbourhood.get(at % 3, Math.floor(at / 3))));
    const picture = element(
      'div',
      { class: 'explanation-picture', 'aria-hidden': 'true' },
      element('div', { class: 'explanation-nine' }, ...nine),
      '→',
      square(willLive),
    );
    const lines = clauses.map((clause) =>
      element(
        'li',
        { 'aria-current': String(clause === applies) },
        element('strong', {}, `${clause.name}.`),
        ' ',
        clause.text,
      ),
    );
    this.#title.textContent = `Cell ${formatCell(cell)}`;
    this.#body.replaceChildren(
      element(
        'div',
        { class: 'explanation-verdict' },
        picture,
        element('p', {}, describeNow(explanation), ' ', element('strong', {}, describeNext(explanation))),
      ),
      element('ul', { class: 'plain-list' }, ...lines),
    );
  }
}

export function describeNow({ isAlive, neighbours }: Explanation): string {
  return `${isAlive ? 'Alive' : 'Dead'}, with ${neighbours} live ${neighbours === 1 ? 'neighbour' : 'neighbours'}.`;
}

export function describeNext({ isAlive, willLive }: Explanation): string {
  if (isAlive) return willLive ? 'It lives on.' : 'It dies.';
  return willLive ? 'It comes to life.' : 'It stays dead.';
}

function square(isAlive: boolean): HTMLElement {
  return element('span', { class: isAlive ? 'explanation-cell alive' : 'explanation-cell' });
}
