import { Observable } from '../../../core/observable.ts';
import { formatCell, formatCount } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { element, liveText } from '../../dom.ts';
import { subjectButtons } from '../../objects/actions.ts';
import { factsOf, titleOf } from '../../objects/words.ts';
import { markKind } from './marks.ts';
import type { Visit } from './tour.ts';

/** Under the table: the chosen kind, where its ringed specimen is, and what can be done with it. */
export function visitBar(app: App, visit: Observable<Visit | null>, showNext: () => Promise<void>): HTMLElement {
  const { commands } = app;
  const isMarking = new Observable(false);
  const marked = new Observable<Visit['kind'] | null>(null);
  const note = new Observable('');
  for (const source of [visit, isMarking]) {
    source.onChange(() => (marked.value = (isMarking.value && visit.value?.kind) || null));
  }
  marked.whileSet((kind) => (visit.value ? markKind(app, visit.value.survey, kind) : []));
  marked.onChange((kind) => (note.value = kind && kind.at.length < kind.count ? describeMarks(kind) : ''));

  const textOf = (describe: (current: Visit) => string): Observable<string> =>
    visit.map((current) => (current ? describe(current) : ''));
  const next = { label: 'Next', hint: 'Fly to another of this kind', keys: ['A'], run: showNext };
  const mark = {
    label: 'Mark all',
    hint: 'Mark this kind on the board and the minimap',
    isOn: isMarking,
    run: () => (isMarking.value = !isMarking.value),
  };
  const bar = element(
    'div',
    { class: 'census-visit', role: 'group', 'aria-label': 'Chosen kind' },
    element(
      'p',
      { class: 'census-visit-title' },
      liveText(
        { class: 'object-name' },
        textOf(({ kind }) => titleOf(kind)),
      ),
      liveText({ class: 'figure', 'data-specimen': '' }, textOf(describePlace)),
    ),
    liveText(
      { class: 'muted' },
      textOf(({ kind }) => factsOf(kind)),
    ),
    element(
      'div',
      { class: 'object-actions' },
      commands.button(next, 'primary'),
      commands.button(mark),
      ...subjectButtons(app, visit),
    ),
    liveText({ class: 'muted' }, note),
  );
  visit.watch((current) => (bar.hidden = current === null));
  return bar;
}

export function describePlace({ kind, place, sighting }: Visit): string {
  if (!sighting) return 'no longer where the census saw it';
  const which = kind.count === 1 ? 'the only one,' : `${formatCount(place + 1)} of ${formatCount(kind.count)},`;
  return `${which} at ${formatCell(sighting.at)}`;
}

function describeMarks({ at, count }: Visit['kind']): string {
  return `From afar, ${formatCount(at.length)} of the ${formatCount(count)} are marked. From close by, all in view are.`;
}
