import type { Size } from '../core/geometry.ts';
import { formatSize } from '../core/text.ts';

export type ContenderId =
  | 'shader'
  | 'textbook'
  | 'copy'
  | 'reference'
  | 'bgolly'
  | 'no-skipping'
  | 'awkward-size'
  | 'life-like'
  | 'hensel'
  | 'large-soup'
  | 'large-acorn';

export interface Measurement extends Size {
  readonly id: ContenderId;
  readonly label: string;
  /** How many generations each timed run advanced. */
  readonly generations: number;
  /** The speed of the fastest run. */
  readonly cellUpdatesPerSecond: number;
}

export interface HistoryTimings {
  /** The share of a full-speed run that went on recording history, from 0 to 1. */
  readonly shareOfRun: number;
  /** The mean time of the step back just after a run, and of those that follow it. */
  readonly firstStepBackMs: number;
  readonly laterStepBackMs: number;
}

/** Plain data. Single figures vary by 20% between runs; the ratios within one report are what to compare. */
export interface BenchmarkReport {
  readonly renderer: string;
  /** The shader's own comes first. */
  readonly measurements: readonly Measurement[];
  readonly history: HistoryTimings;
}

/** Other ways to run the shader's soup. The remaining contenders are the shader itself, on other boards or rules. */
const RIVALS: readonly ContenderId[] = ['textbook', 'copy', 'reference', 'bgolly', 'no-skipping'];

function describeRatio({ id, cellUpdatesPerSecond: speed }: Measurement, all: readonly Measurement[]): string {
  const speedOf = (other: ContenderId): number =>
    all.find((measurement) => measurement.id === other)?.cellUpdatesPerSecond ?? Number.NaN;
  if (id === 'shader') return '';
  if (id === 'large-acorn') return `${figure(speed / speedOf('large-soup'))}× the soup of that size`;
  if (RIVALS.includes(id)) return `the shader is ${figure(speedOf('shader') / speed)}× this`;
  return `${figure(speed / speedOf('shader'))}× the shader`;
}

function figure(value: number): string {
  return value.toLocaleString('en-US', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
}

export const BENCHMARK_HEADINGS = ['Engine', 'Board', 'Billion cell updates/s', 'Ratio'];

/** One row of text for each measurement, under `BENCHMARK_HEADINGS`. */
export function benchmarkRows({ measurements }: BenchmarkReport): string[][] {
  return measurements.map((measurement) => [
    measurement.label,
    formatSize(measurement),
    figure(measurement.cellUpdatesPerSecond / 1e9),
    describeRatio(measurement, measurements),
  ]);
}

export function describeHistory({ history }: BenchmarkReport): string {
  const [first, later] = [history.firstStepBackMs, history.laterStepBackMs].map(Math.round);
  const share = `History takes ${(100 * history.shareOfRun).toFixed(1)}% of a full-speed run.`;
  return `${share} A step back takes ${first} ms just after it, and ${later} ms when repeated.`;
}

/** The report as lines of fixed-width text. */
export function describeBenchmark(report: BenchmarkReport): string[] {
  const rows = [BENCHMARK_HEADINGS, ...benchmarkRows(report)];
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const lines = rows.map((row) => row.map((text, column) => text.padEnd(widthOf(column))).join('  '));
  return [`Renderer: ${report.renderer}`, '', ...lines.map((line) => line.trimEnd()), '', describeHistory(report)];
}
