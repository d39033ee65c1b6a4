import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Size } from '../../../core/geometry.ts';
import { formatCompact, formatCount } from '../../../core/text.ts';
import { cssColor, type Theme } from '../../../core/themes.ts';
import type { Sample } from './series.ts';

/** The height is a share of the width, so that the plot is lower on a phone. */
const HEIGHT_SHARE = 0.32;
const COLUMNS = ['population', 'births', 'deaths'] as const;
const WHOLE_STEPS = Array.from({ length: 16 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();

/** The plot, drawn by uPlot. This file is loaded only when the plot is first opened. */
export class Chart {
  readonly #plot: uPlot;
  readonly #resizing: ResizeObserver;

  constructor(container: HTMLElement, theme: Theme) {
    const ink = getComputedStyle(container).color;
    const axis: uPlot.Axis = {
      stroke: ink,
      font: '11px system-ui, sans-serif',
      incrs: WHOLE_STEPS,
      grid: { stroke: cssColor(theme.ash, 0.3), width: 1 },
      ticks: { show: false },
      values: (_plot, splits) => splits.map(formatCompact),
    };
    const value = (plot: uPlot, count: number | null, column: number, pointed: number | null): string => {
      const shown = pointed === null ? plot.data[column]?.at(-1) : count;
      return typeof shown === 'number' ? formatCount(shown) : '–';
    };
    const line = (label: string, stroke: string, dash?: number[]): uPlot.Series => {
      return { label, stroke, dash, value, width: 1.5, spanGaps: true, points: { show: false } };
    };
    const options: uPlot.Options = {
      ...sizeIn(container),
      padding: [8, 14, 0, 0],
      legend: { markers: { width: 1 } },
      cursor: { y: false, drag: { x: false } },
      scales: {
        x: { time: false, range: (_plot, first, last) => [first ?? 0, Math.max(last, first + 10)] },
        y: { range: (_plot, _least, most) => [0, Math.max(most * 1.05, 5)] },
      },
      axes: [
        { ...axis, size: 24 },
        { ...axis, size: 46, space: 20 },
      ],
      series: [
        { label: 'Generation', value },
        line('Population', cssColor(theme.accent)),
        line('Births', theme.isDark ? '#4ade6e' : '#00824e'),
        line('Deaths', theme.isDark ? '#ff7a90' : '#d0203c', [4, 3]),
      ],
    };
    this.#plot = new uPlot(options, [[], [], [], []], container);
    this.#resizing = new ResizeObserver(() => this.#plot.setSize(sizeIn(container)));
    this.#resizing.observe(container);
  }

  show(samples: readonly Sample[]): void {
    const generations = samples.map(({ generation }) => generation);
    this.#plot.setData([generations, ...COLUMNS.map((column) => samples.map((sample) => sample[column]))]);
  }

  dispose(): void {
    this.#resizing.disconnect();
    this.#plot.destroy();
  }
}

function sizeIn({ clientWidth }: HTMLElement): Size {
  return { width: clientWidth, height: Math.round(clientWidth * HEIGHT_SHARE) };
}
