import type { Observable } from '../../../core/observable.ts';
import { lifeLikeRule, type Rule } from '../../../core/rule.ts';
import { countsThatGiveLife, NEIGHBOUR_COUNTS } from '../../../core/rules/counts.ts';
import { formatAmount } from '../../../core/text.ts';
import { element } from '../../dom.ts';
import type { Section } from '../../panel/section.ts';
import './rule-ticks.css';

const ROWS = [
  { verb: 'Born', isAlive: false },
  { verb: 'Survives', isAlive: true },
];

/** A tick box for each number of neighbours with which a cell can be born, and for each with which it can survive. */
export function addRuleTicks(folder: Section, rule: Observable<Rule>): void {
  const rows = ROWS.map(({ verb, isAlive }) => {
    const boxes = NEIGHBOUR_COUNTS.map((count) =>
      element('input', { type: 'checkbox', 'aria-label': `${verb} with ${formatAmount(count, 'neighbour')}` }),
    );
    const labels = boxes.map((box, count) => element('label', {}, box, String(count)));
    const legend = element('legend', {}, `${verb} with this many neighbours`);
    return { isAlive, boxes, fieldset: element('fieldset', {}, legend, ...labels) };
  });
  const note = element(
    'p',
    { class: 'muted' },
    'In this rule it matters where the neighbours are, so it cannot be ticked.',
  );
  const ticks = element('div', { class: 'rule-ticks' }, ...rows.map(({ fieldset }) => fieldset), note);
  folder.custom(ticks);

  ticks.addEventListener('change', () => {
    const [births = [], survivals = []] = rows.map(({ boxes }) =>
      NEIGHBOUR_COUNTS.filter((count) => boxes[count]?.checked),
    );
    rule.value = lifeLikeRule(births, survivals);
  });
  rule.watch((current) => {
    const counts = rows.map(({ isAlive }) => countsThatGiveLife(current, isAlive));
    const isLifeLike = counts.every(({ sometimes }) => sometimes.length === 0);
    note.hidden = isLifeLike;
    for (const [row, { boxes, fieldset }] of rows.entries()) {
      fieldset.hidden = !isLifeLike;
      for (const [count, box] of boxes.entries()) box.checked = counts[row]?.always.includes(count) ?? false;
    }
  });
}
