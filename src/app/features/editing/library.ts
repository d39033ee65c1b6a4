import { bestMatch, matchesQuery, SHELVES, type Shelf } from '../../../core/classics/catalogue.ts';
import { type Classic, describeBehaviour } from '../../../core/classics/classic.ts';
import { CONWAY, isSameRule } from '../../../core/rule.ts';
import { formatAmount } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { cellsPicture } from '../../cells-picture.ts';
import { element } from '../../dom.ts';
import './library.css';

/** Shows the library. Resolves to the pattern chosen, or null. */
export async function chooseClassic({ dialogs, simulation }: App): Promise<Classic | null> {
  let chosen: Classic | null = null;
  const choose = (classic: Classic): void => {
    chosen = classic;
    dialog.close();
  };

  const search = element('input', {
    type: 'search',
    class: 'input',
    'aria-label': 'Search the library',
    placeholder: 'Name, kind, period or discoverer',
  });
  // On a phone the focus would raise the keyboard over the patterns.
  search.autofocus = matchMedia('(pointer: fine)').matches;
  const shelves = element('div', { class: 'library-shelves' });
  const tally = element('p', { class: 'muted', role: 'status' });
  const ruleNote = isSameRule(simulation.state.rule, CONWAY)
    ? ''
    : ` They behave as described under Conway's rule, but this board's is ${simulation.state.rule.name}.`;

  const refresh = (): void => {
    const filled = SHELVES.map((shelf) => ({
      ...shelf,
      classics: shelf.classics.filter((classic) => matchesQuery(classic, search.value)),
    })).filter(({ classics }) => classics.length > 0);
    const found = filled.flatMap(({ classics }) => classics);
    shelves.replaceChildren(...filled.map((shelf) => shelfOf(shelf, choose)));
    const count = formatAmount(found.length, 'pattern');
    tally.textContent =
      found.length === 0 ? 'No pattern matches.' : `${count}. Choose one, then place it on the board.${ruleNote}`;
  };
  search.addEventListener('input', refresh);
  search.addEventListener('keydown', (event) => {
    const best = event.key === 'Enter' && bestMatch(search.value);
    if (!best) return;
    event.preventDefault();
    choose(best);
  });
  refresh();

  const dialog = dialogs.open({ title: 'Pattern library', content: [search, tally, shelves], wide: true });
  dialog.element.classList.add('library');
  await dialog.closed;
  return chosen;
}

function shelfOf({ title, meaning, classics }: Shelf, choose: (classic: Classic) => void): HTMLElement {
  const entries = classics.map((classic) => {
    const entry = element(
      'button',
      { type: 'button', class: 'classic' },
      cellsPicture(classic.cells),
      element('strong', {}, classic.name),
      element('span', {}, describeBehaviour(classic.behaviour)),
      element('span', { class: 'muted' }, classic.credit),
    );
    entry.addEventListener('click', () => choose(classic));
    return entry;
  });
  return element(
    'section',
    {},
    element('h3', {}, title, ' ', element('span', { class: 'muted' }, meaning)),
    element('div', { class: 'library-shelf' }, ...entries),
  );
}
