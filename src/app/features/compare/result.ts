import type { ComparisonWithCells } from '../../../analysis/comparison/compare.ts';
import { COMPARED_ENGINES, type ComparedEngine, type Comparison } from '../../../analysis/comparison/comparison.ts';
import {
  describeAgreement,
  describeCoverage,
  describeRun,
  describeSpeed,
} from '../../../analysis/comparison/describe.ts';
import { isKeptWhole } from '../../../analysis/comparison/kept-cells.ts';
import { formatCount } from '../../../core/text.ts';
import { type Rgb, THEMES } from '../../../core/themes.ts';
import { runsKernels } from '../../../engines/cpu/kernel.ts';
import type { App } from '../../app.ts';
import { element, swatch } from '../../dom.ts';
import { saveJson } from '../../services/download.ts';
import { MARKS } from './paint.ts';
import { toolbar } from './toolbar.ts';
import { TwinView } from './twin-view.ts';
import './compare.css';

/** Shows a finished comparison in a dialog. */
export function showResult(app: App, compared: ComparisonWithCells): void {
  const { commands, dialogs, theme: chosenTheme } = app;
  const { comparison, atEnd, atFirstDifference = atEnd } = compared;
  const { match, firstDifference, checked } = comparison;
  // The red and purple themes would hide the marks.
  const theme = THEMES[chosenTheme.value].isDark ? THEMES.dark : THEMES.light;
  const shown = comparison.differingCells === 0 ? atFirstDifference : atEnd;
  const isWhole = isKeptWhole(shown, comparison);
  const view = new TwinView(comparison, shown, theme, firstDifference);
  app.flaggedAreas.value = shown.differences.squares.map(({ area }) => area);

  const dialog = dialogs.open({
    title: 'GPU and CPU compared',
    wide: true,
    content: [
      element(
        'div',
        { class: `compare-verdict ${match ? 'agree' : 'differ'}` },
        element('p', {}, describeAgreement(comparison)),
        element('p', { class: 'muted' }, `${describeRun(comparison)} ${describeCoverage(comparison)}`),
      ),
      toolbar(view, compared),
      element('div', { class: 'compare-sides' }, ...COMPARED_ENGINES.map((side) => sideOf(side, view, comparison))),
      legend(comparison, isWhole),
    ],
    buttons: [commands.button({ label: 'Download report', run: () => downloadReport(comparison) }, 'primary')],
  });
  view.start(dialog.closed);
  view.camera.value = view.camera.value.fit(firstDifference || isWhole ? undefined : checked.windows[0]);
}

function sideOf(side: ComparedEngine, view: TwinView, comparison: Comparison): HTMLElement {
  const result = comparison[side];
  const name = side.toUpperCase();
  const figures = [
    ['Population', formatCount(result.population)],
    ['Hash', result.hash],
    ['Speed', describeSpeed(result)],
    [
      'Runs on',
      side === 'gpu'
        ? (comparison.renderer ?? '')
        : runsKernels()
          ? 'The fast CPU engine'
          : 'The reference engine, for lack of WebAssembly',
    ],
  ] as const;
  return element(
    'section',
    { 'aria-label': name },
    element('h3', {}, name),
    view.canvases[side],
    element('dl', {}, ...figures.flatMap(([term, value]) => [element('dt', {}, term), element('dd', {}, value)])),
  );
}

function legend({ firstDifference }: Comparison, isWhole: boolean): HTMLElement {
  const entry = (text: string, colour?: Rgb): HTMLElement => element('span', {}, swatch(colour), text);
  const entries = [
    ...(firstDifference
      ? [entry('Alive on this side only', MARKS.alive), entry('Missing on this side', MARKS.dead)]
      : []),
    ...(isWhole ? [] : [entry('Checked, but not shown')]),
    ...(firstDifference && !isWhole ? [element('span', {}, 'Red frames and the minimap show all differences')] : []),
  ];
  return element('p', { class: 'compare-legend muted' }, ...entries);
}

function downloadReport(comparison: Comparison): Promise<void> {
  const report = { ...comparison, browser: navigator.userAgent, date: new Date().toISOString() };
  return saveJson('torus-life-comparison.json', report);
}
