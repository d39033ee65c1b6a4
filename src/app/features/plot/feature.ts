import type { Observable } from '../../../core/observable.ts';
import { THEMES } from '../../../core/themes.ts';
import { describeSkipped } from '../../../simulation/jumps/skipped.ts';
import type { Detail } from '../../../simulation/observer.ts';
import type { App } from '../../app.ts';
import { tooltipOf } from '../../commands/command.ts';
import { closeButton, element } from '../../dom.ts';
import { addLargeCard } from '../../large-card.ts';
import { saveFile } from '../../services/download.ts';
import type { Chart } from './chart.ts';
import { recordInto } from './recorder.ts';
import { Series, toCsv } from './series.ts';
import './plot.css';

const REDRAW_MS = 100;

export function install(app: App): void {
  const { commands, lifecycle, panel, settings, simulation } = app;
  const isOn = settings.flag('plot', false);
  const countsAll = settings.flag('plot-every-generation', false);

  const series = new Series();
  const exportCsv = async (): Promise<void> => {
    // The present generation may not have been counted yet.
    await simulation.idle();
    await saveFile('population.csv', new Blob([toCsv(series.upTo(simulation.state))], { type: 'text/csv' }));
  };
  const area = element('div', { class: 'plot-area' });
  const note = element('p', { class: 'plot-note muted' });
  simulation
    .track(({ skipped }) => (skipped ? `${describeSkipped(skipped)} The line joins those that were counted.` : ''))
    .watch((text) => Object.assign(note, { textContent: text, hidden: text === '' }));
  const card = element(
    'section',
    { class: 'card plot', 'aria-label': 'Population plot' },
    element(
      'div',
      { class: 'card-title' },
      element('h2', {}, 'Population'),
      commands.button({ label: 'Export CSV', run: exportCsv }, 'quiet'),
      closeButton('Close the plot', () => (isOn.value = false)),
    ),
    area,
    note,
  );
  const toggle = addLargeCard(app, { card, isOn, order: 2, icon: 'plot', label: 'Population plot', keys: ['C'] });

  const section = panel.section('Understand');
  section.checkbox({ label: 'Plot', hint: tooltipOf(toggle, 'Plot the population, births and deaths'), value: isOn });
  const everyGeneration = section.checkbox({
    label: 'Count all',
    hint: 'Count every generation even at full speed, which slows the run. Otherwise a fast run is sampled. A jump counts only where it ends.',
    value: countsAll,
  });

  let stop: (() => void) | null = null;
  isOn.watch((value) => {
    stop?.();
    everyGeneration.visible = value;
    stop = value ? plotLive(app, series, area, countsAll) : null;
  });
  lifecycle.signal.addEventListener('abort', () => stop?.());
}

/** Records and draws until the returned function is called. */
function plotLive(app: App, series: Series, area: HTMLElement, countsAll: Observable<boolean>): () => void {
  const { notices, simulation, theme } = app;
  let chart: Chart | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStopped = false;

  const redrawSoon = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      chart?.show(series.upTo(simulation.state));
    }, REDRAW_MS);
  };
  const remakeChart = async (): Promise<void> => {
    const { Chart } = await import('./chart.ts');
    if (isStopped) return;
    chart?.dispose();
    chart = new Chart(area, THEMES[theme.value]);
    chart.show(series.upTo(simulation.state));
  };

  const undos = [
    theme.watch(() => void notices.attempt(remakeChart)),
    recordInto(series, simulation, {
      get detail(): Detail {
        return countsAll.value ? 'every-turnover' : 'last-turnover';
      },
      onChange: redrawSoon,
    }),
  ];
  return () => {
    isStopped = true;
    clearTimeout(timer);
    for (const undo of undos) undo();
    chart?.dispose();
    chart = null;
  };
}
