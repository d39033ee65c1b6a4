import { describeKind } from '../../../analysis/census/describe.ts';
import type { Census, ObjectKind } from '../../../analysis/census/objects.ts';
import type { Rule } from '../../../core/rule.ts';
import { formatAmount, formatCount } from '../../../core/text.ts';
import { element } from '../../dom.ts';
import { thumbnail } from '../../objects/thumbnail.ts';
import { describeUnsettled, titleOf, totalCount } from '../../objects/words.ts';
import type { Finding } from './findings.ts';

const MOST_KINDS_LISTED = 4;
const ONLY_ALONE = 'The selected cells would be this alone. On the board, the cells round them change that.';

/** A finding in words and pictures. */
export class Report {
  readonly element = element('div', { class: 'identify-report' });
  #shown = '';

  /** For a screen reader. */
  get words(): string {
    return [...this.element.querySelectorAll('p, span')].map(({ textContent }) => textContent).join(', ');
  }

  /** False if it says the same as before. It is then left alone, so that its picture goes on moving. */
  show(finding: Finding, rule: Rule): boolean {
    const parts = partsOf(finding, rule);
    const text = parts.map((part) => part.textContent).join();
    if (text === this.#shown) return false;
    this.#shown = text;
    this.element.replaceChildren(...parts);
    return true;
  }
}

function partsOf(finding: Finding, rule: Rule): Element[] {
  if (finding.is === 'object') {
    const caveat = finding.specimen ? [] : [element('p', { class: 'muted' }, ONLY_ALONE)];
    return [portrait(finding.kind, rule), ...caveat];
  }
  if (finding.is === 'several') return tally(finding.census, rule);
  return [element('p', { class: 'muted' }, finding.why)];
}

function portrait(kind: ObjectKind, rule: Rule): HTMLElement {
  const lines = element(
    'div',
    {},
    element('p', { class: 'object-name' }, titleOf(kind)),
    element('p', { class: 'apgcode', title: kind.apgcode }, kind.apgcode),
    element('p', {}, describeKind(kind)),
    element(
      'p',
      { class: 'muted' },
      `Population ${formatCount(kind.population)}${kind.period > 1 ? ' at its least' : ''}`,
    ),
  );
  return element('div', { class: 'identify-portrait' }, thumbnail(kind, rule), lines);
}

function tally({ objects, unsettled }: Census, rule: Rule): HTMLElement[] {
  const lines = objects
    .slice(0, MOST_KINDS_LISTED)
    .map((entry) =>
      element(
        'li',
        {},
        thumbnail(entry, rule),
        element('span', { class: 'figure' }, `${formatCount(entry.count)} × ${titleOf(entry)}`),
        element('span', { class: 'apgcode' }, entry.apgcode),
      ),
    );
  const unlisted = totalCount(objects.slice(MOST_KINDS_LISTED));
  const notes = [
    unlisted > 0 && `And ${formatAmount(unlisted, 'rarer object')}.`,
    unsettled > 0 && describeUnsettled(unsettled),
  ];
  return [
    element('ul', { class: 'plain-list identify-tally' }, ...lines),
    ...notes.flatMap((note) => (note ? element('p', { class: 'muted' }, note) : [])),
  ];
}
