import type { Observable } from '../../../core/observable.ts';
import { THEMES } from '../../../core/themes.ts';
import type { Detail } from '../../../simulation/observer.ts';
import type { App } from '../../app.ts';
import { button, closeButton, element } from '../../dom.ts';
import { saveFile } from '../../services/download.ts';
import { addLargeCard } from '../../toolbar.ts';
import type { Chart } from './chart.ts';
import { Series } from './series.ts';
import './plot.css';

const REDRAW_MS = 100;

export function install(app: App): void {
  const { lifecycle, notices, panel, settings } = app;
  const isOn = settings.flag('plot', false);
  const countsAll = settings.flag('plot-every-generation', false);

  const section = panel.section('Understand');
  section.checkbox({ label: 'Plot', hint: 'Plot the population, births and deaths (C)', value: isOn });
  const everyGeneration = section.checkbox({
    label: 'Count all',
    hint: 'Count every generation even at full speed, which slows the run. Otherwise a fast run is sampled.',
    value: countsAll,
  });

  let series = new Series();
  const exportCsv = (): Promise<void> =>
    notices.attempt(() => saveFile('population.csv', new Blob([series.toCsv()], { type: 'text/csv' })));
  const area = element('div', { class: 'plot-area' });
  const card = element(
    'section',
    { class: 'card plot', 'aria-label': 'Population plot' },
    element(
      'div',
      { class: 'card-title' },
      element('h2', {}, 'Population'),
      button('Export CSV', exportCsv, 'quiet'),
      closeButton('Close the plot', () => (isOn.value = false)),
    ),
    area,
  );
  addLargeCard(app, { card, isOn, order: 2, icon: 'plot', label: 'Population plot', key: 'C' });

  let stop: (() => void) | null = null;
  isOn.watch((value) => {
    stop?.();
    everyGeneration.visible = value;
    series = new Series();
    stop = value ? plotLive(app, series, area, countsAll) : null;
  });
  lifecycle.signal.addEventListener('abort', () => stop?.());
}

/** Records and draws until the returned function is called. */
function plotLive(app: App, series: Series, area: HTMLElement, countsAll: Observable<boolean>): () => void {
  const { notices, simulation, stage } = app;
  let chart: Chart | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStopped = false;

  const redrawSoon = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      chart?.show(series.samples);
    }, REDRAW_MS);
  };
  const remakeChart = async (): Promise<void> => {
    const { Chart } = await import('./chart.ts');
    if (isStopped) return;
    chart?.dispose();
    chart = new Chart(area, THEMES[stage.theme.value]);
    chart.show(series.samples);
  };

  const undos = [
    stage.theme.watch(() => void notices.attempt(remakeChart)),
    series.record(simulation, {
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
