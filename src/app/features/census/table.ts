import type { CensusEntry } from '../../../analysis/census/objects.ts';
import { Observable } from '../../../core/observable.ts';
import type { Rule } from '../../../core/rule.ts';
import { formatCount } from '../../../core/text.ts';
import { ARROWS } from '../../../view/steering.ts';
import { button, element, find } from '../../dom.ts';
import { thumbnail } from '../../objects/thumbnail.ts';
import { factsOf, titleOf, totalCount } from '../../objects/words.ts';
import { COMMONEST_FIRST, type Column, inOrder, orderAfterPress } from './order.ts';
import type { Survey } from './survey.ts';

const HEADINGS: Readonly<Record<Column, string>> = { name: 'Name', apgcode: 'apgcode', count: 'Count', share: 'Share' };
/** Some rules give thousands of kinds, and rows for them all would take seconds to lay out. */
const ROWS_AT_A_TIME = 100;
const LEAST_PERCENT = 0.01;

/** A row for each kind of object. One row at a time takes the Tab key, and the arrows lead to the others. */
export class KindTable {
  readonly element: HTMLElement;
  readonly order = new Observable(COMMONEST_FIRST);
  readonly #body = element('tbody');
  readonly #more = button('', () => this.#addRows()?.focus(), 'quiet');
  readonly #onChoose: (entry: CensusEntry) => unknown;
  #survey: Survey | null = null;
  #entries: readonly CensusEntry[] = [];
  #chosenCode: string | null = null;

  constructor(onChoose: (entry: CensusEntry) => unknown) {
    this.#onChoose = onChoose;
    const headings = Object.entries(HEADINGS).map(([column, label]) => this.#heading(column as Column, label));
    const head = element('thead', {}, element('tr', {}, ...headings));
    const table = element('table', { 'aria-label': 'Kinds of object' }, head, this.#body);
    this.element = element('div', { class: 'census-table' }, table, this.#more);
    this.order.onChange(() => this.#fill());
    this.#body.addEventListener('keydown', (event) => this.#onKeyDown(event));
    this.#body.addEventListener('focusin', ({ target }) => this.#giveTabKeyTo(target));
  }

  /** All of them, in the table's order. */
  get entries(): readonly CensusEntry[] {
    return this.#entries;
  }

  show(survey: Survey): void {
    this.#survey = survey;
    this.#fill();
  }

  highlight(apgcode: string | null): void {
    this.#chosenCode = apgcode;
    for (const row of this.#body.rows) {
      const isChosen = row.dataset.apgcode === apgcode;
      row.ariaCurrent = String(isChosen);
      if (isChosen) row.scrollIntoView({ block: 'nearest' });
    }
  }

  #heading(column: Column, label: string): HTMLElement {
    const sort = button(label, () => (this.order.value = orderAfterPress(column, this.order.value)), 'quiet');
    const heading = element('th', { scope: 'col' }, sort);
    this.order.watch((order) => {
      const direction = order.isAscending ? 'ascending' : 'descending';
      heading.setAttribute('aria-sort', order.column === column ? direction : 'none');
    });
    return heading;
  }

  #fill(): void {
    this.#entries = inOrder(this.#survey?.objects ?? [], this.order.value);
    this.element.hidden = this.#entries.length === 0;
    this.#body.replaceChildren();
    this.#giveTabKeyTo(this.#addRows());
  }

  /** Returns the first new row's button. */
  #addRows(): HTMLElement | null {
    if (!this.#survey) return null;
    const { rule } = this.#survey.board;
    const total = totalCount(this.#entries);
    const shown = this.#body.rows.length;
    const rows = this.#entries.slice(shown, shown + ROWS_AT_A_TIME).map((entry) => this.#row(entry, rule, total));
    this.#body.append(...rows);
    const left = this.#entries.length - this.#body.rows.length;
    Object.assign(this.#more, { hidden: left === 0, textContent: `Show more (${formatCount(left)} left)` });
    return rows[0] ? find('button', rows[0]) : null;
  }

  #row(entry: CensusEntry, rule: Rule, total: number): HTMLElement {
    const { apgcode, name, count } = entry;
    const title = element('span', name ? {} : { class: 'muted' }, titleOf(entry));
    const row = element(
      'tr',
      { 'data-apgcode': apgcode, 'aria-current': String(apgcode === this.#chosenCode), title: factsOf(entry) },
      element('td', {}, element('button', { type: 'button', tabindex: '-1' }, thumbnail(entry, rule), title)),
      element('td', { class: 'apgcode', title: apgcode }, apgcode),
      element('td', { class: 'figure' }, formatCount(count)),
      element('td', { class: 'figure muted', style: `--share: ${count / total}` }, formatPercent(count / total)),
    );
    row.addEventListener('click', () => this.#onChoose(entry));
    return row;
  }

  #giveTabKeyTo(target: EventTarget | null): void {
    for (const each of this.#body.querySelectorAll('button')) each.tabIndex = each === target ? 0 : -1;
  }

  #onKeyDown(event: KeyboardEvent): void {
    const step = ARROWS[event.key]?.y;
    // A row that has the focus only from a click leaves the arrows to the board.
    if (!step || event.shiftKey || event.altKey || !this.#body.querySelector(':focus-visible')) return;
    event.preventDefault();
    const buttons = [...this.#body.querySelectorAll('button')];
    buttons[buttons.indexOf(event.target as HTMLButtonElement) + step]?.focus();
  }
}

function formatPercent(share: number): string {
  const percent = 100 * share;
  if (percent < LEAST_PERCENT) return `<${LEAST_PERCENT}%`;
  return `${percent.toFixed(percent < 1 ? 2 : 1)}%`;
}
