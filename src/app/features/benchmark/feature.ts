import './benchmark.css';
import {
  BENCHMARK_HEADINGS,
  type BenchmarkReport,
  benchmarkRows,
  describeDevice,
  describeTimings,
} from '../../../bench/report.ts';
import { Observable } from '../../../core/observable.ts';
import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import { saveJson } from '../../services/download.ts';

/** Lets anyone measure their own device, with the code behind `torus-life bench`. */
export function install(app: App): void {
  const folder = app.panel.section('Benchmark');
  folder.readout({ value: new Observable('Times this device for a minute or two, on boards of its own.') });
  const isAvailable = new Observable(true);
  const run = (): Promise<void> => {
    isAvailable.value = false;
    return measure(app).finally(() => (isAvailable.value = true));
  };
  folder.button({ label: 'Run benchmark', isAvailable, run });
}

async function measure(app: App): Promise<void> {
  // A running board would compete for the GPU and spoil the timings, so it is held still.
  const report = await app.simulation.hold('Benchmarking', (_engine, task) => app.device.value.benchmark(task));
  app.dialogs.open({
    title: 'Benchmark',
    wide: true,
    content: [
      ...describeDevice(report),
      tableOf(report),
      ...describeTimings(report),
      element('p', { class: 'muted' }, 'Single figures vary from run to run. The ratios are what to compare.'),
    ],
    buttons: [
      app.commands.button({ label: 'Download report', run: () => saveJson('torus-life-benchmark.json', report) }),
    ],
  });
}

function tableOf(report: BenchmarkReport): HTMLElement {
  const headings = BENCHMARK_HEADINGS.map((heading) => element('th', { scope: 'col' }, heading));
  const rows = benchmarkRows(report).map(([name = '', ...figures]) =>
    element('tr', {}, element('th', { scope: 'row' }, name), ...figures.map((figure) => element('td', {}, figure))),
  );
  const head = element('thead', {}, element('tr', {}, ...headings));
  return element('table', { class: 'benchmark-report figure' }, head, element('tbody', {}, ...rows));
}
