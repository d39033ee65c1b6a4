import type { CensusEntry } from '../../../analysis/census/objects.ts';
import { Observable } from '../../../core/observable.ts';
import { formatAmount, formatCount } from '../../../core/text.ts';
import { censusCsv } from '../../../formats/census-csv.ts';
import type { App } from '../../app.ts';
import { isKeyboardTaken } from '../../commands/keyboard.ts';
import { closeButton, element, paragraphs } from '../../dom.ts';
import { takeTurnsInSmallWindow } from '../../large-card.ts';
import { describeUnsettled, titleOf, totalCount } from '../../objects/words.ts';
import { fileNameFor, saveFile } from '../../services/download.ts';
import { RAREST_FIRST } from './order.ts';
import { type Standing, type Survey, Surveyor, standingOf } from './survey.ts';
import { KindTable } from './table.ts';
import { Tour } from './tour.ts';
import { describePlace, visitBar } from './visit-bar.ts';
import '../../objects/objects.css';
import './census.css';

const WHY_OUT_OF_DATE: Readonly<Record<Exclude<Standing, 'current'>, string>> = {
  'other-generation': 'this is another generation',
  'other-rule': 'the rule was changed',
  edited: 'the board was edited',
  replaced: 'this is another board',
};

/** The census's table, with all that stands round it. */
export class CensusSheet {
  readonly #app: App;
  readonly #surveyor: Surveyor;
  readonly #tour: Tour;
  readonly #isOpen = new Observable(false);
  readonly #table = new KindTable((entry) => this.#app.notices.attempt(() => this.#visit(entry)));
  readonly #summary = element('div', { class: 'census-summary' });
  readonly #scroller = element('div', { class: 'census-scroller' }, this.#summary, this.#table.element);
  readonly #whyOutOfDate = element('p');
  readonly #outOfDate: HTMLElement;
  readonly #element: HTMLElement;
  #survey: Survey | null = null;
  #opener: Element | null = null;

  constructor(app: App) {
    const { commands, escapeStack, layout, simulation } = app;
    this.#app = app;
    this.#surveyor = new Surveyor(simulation);
    this.#tour = new Tour(app);
    const again = commands.button({ label: 'Take it again', run: () => this.open() });
    this.#outOfDate = element('div', { class: 'census-out-of-date', role: 'status' }, this.#whyOutOfDate, again);
    const bar = visitBar(app, this.#tour.visit, () => this.showNext());
    this.#element = element(
      'section',
      { class: 'card census', 'aria-label': 'Census', tabindex: '-1' },
      this.#titleBar(),
      this.#scroller,
      this.#outOfDate,
      bar,
    );
    layout.dock('sheet', this.#element);

    this.#isOpen.watch((isOpen) => (this.#element.hidden = !isOpen));
    this.#isOpen.whileSet(() => [escapeStack.push(() => this.#close()), () => this.#tour.end()]);
    takeTurnsInSmallWindow(this.#isOpen, 'sheet');
    simulation.subscribe(() => this.#showStanding());
    this.#table.order.onChange(() => this.#scroller.scrollTo(0, 0));
    const chosen = this.#tour.visit.map((visit) => visit?.kind ?? null);
    const dropRing = (): void => {
      // The bar goes with the ring.
      if (bar.contains(document.activeElement)) this.#element.focus();
      this.#tour.end();
    };
    chosen.whileSet(() => [escapeStack.push(dropRing)]);
    // The bar under the table takes its room first, so that the row is scrolled to where it stays in sight.
    chosen.onChange((kind) => queueMicrotask(() => this.#table.highlight(kind?.apgcode ?? null)));
  }

  /** On the same board, a kind that was chosen stays so. */
  async open(): Promise<void> {
    const survey = await this.#surveyor.survey();
    const visit = this.#tour.visit.value;
    this.#show(survey);
    if (!visit || visit.survey === survey) return;
    this.#tour.end();
    const chosen = survey.objects.find(({ apgcode }) => apgcode === visit.kind.apgcode);
    if (chosen && visit.survey.board.origin === survey.board.origin) await this.#visit(chosen);
  }

  async showRarest(): Promise<void> {
    this.#tour.end();
    await this.open();
    this.#table.order.value = RAREST_FIRST;
    const [rarest] = this.#table.entries;
    if (rarest) await this.#visit(rarest);
  }

  async showNext(): Promise<void> {
    await this.#tour.next();
    this.#announceVisit();
  }

  #titleBar(): HTMLElement {
    const { commands } = this.#app;
    return element(
      'div',
      { class: 'card-title' },
      element('h2', {}, 'Census'),
      commands.button({ label: 'Rarest first', run: () => (this.#table.order.value = RAREST_FIRST) }, 'quiet'),
      commands.button({ label: 'Export CSV', run: () => this.#exportCsv() }, 'quiet'),
      closeButton('Close the table', () => this.#close()),
    );
  }

  #show(survey: Survey): void {
    const { layout, panel } = this.#app;
    const summary = summarize(survey);
    if (survey !== this.#survey) {
      this.#survey = survey;
      this.#summary.replaceChildren(...paragraphs(summary));
      this.#table.show(survey);
    }
    this.#showStanding();
    panel.showsFolders.value = false;
    if (!this.#element.contains(document.activeElement)) this.#opener = document.activeElement;
    this.#isOpen.value = true;
    // A long census must not take the focus from a field that the user has gone to meanwhile.
    if (!isKeyboardTaken()) this.#element.focus();
    layout.announce(summary.join(' '));
  }

  #close(): void {
    this.#isOpen.value = false;
    if (this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  #showStanding(): void {
    const standing = this.#survey ? standingOf(this.#survey, this.#app.simulation.state) : 'current';
    const text = standing === 'current' ? '' : `Out of date: ${WHY_OUT_OF_DATE[standing]}.`;
    this.#outOfDate.hidden = standing === 'current';
    if (this.#whyOutOfDate.textContent !== text) this.#whyOutOfDate.textContent = text;
  }

  async #visit(entry: CensusEntry): Promise<void> {
    if (!this.#survey) return;
    const visit = this.#tour.visit.value;
    await this.#tour.goTo(this.#survey, entry, visit?.kind === entry ? visit.place : 0);
    this.#announceVisit();
  }

  #announceVisit(): void {
    const visit = this.#tour.visit.value;
    if (visit) this.#app.layout.announce(`${titleOf(visit.kind)}: ${describePlace(visit)}`);
  }

  async #exportCsv(): Promise<void> {
    if (!this.#survey) return;
    const file = new Blob([censusCsv(this.#table.entries)], { type: 'text/csv' });
    await saveFile(fileNameFor(this.#survey.board, 'census.csv'), file);
  }
}

function summarize({ objects, unsettled, board }: Survey): string[] {
  const total = totalCount(objects);
  const found =
    total === 0 ? 'No objects' : `${formatAmount(total, 'object')} of ${formatAmount(objects.length, 'kind')}`;
  const headline = `${found} at generation ${formatCount(board.generation)}.`;
  if (unsettled > 0) return [headline, describeUnsettled(unsettled)];
  return [headline, total === 0 ? 'The board is empty.' : 'No cell is unsettled.'];
}
