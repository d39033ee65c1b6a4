import type { Size } from '../core/geometry.ts';
import { formatCount, formatSize } from '../core/text.ts';
import type { ConwayCircuit } from '../engines/gpu/circuit-choice.ts';
import { describeGliderJump, type JumpTimings, jumpTable } from './jumps.ts';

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
  | 'large-acorn'
  | ConwayCircuit
  | 'small-soup'
  | 'counted'
  | 'young-soup'
  | 'ash'
  | 'cpu'
  | 'cpu-life-like'
  | 'cpu-large'
  | 'cpu-two-threads'
  | 'cpu-all-threads'
  | 'turing'
  | 'turing-bgolly';

export interface Measurement extends Size {
  readonly id: ContenderId;
  readonly label: string;
  /** How many generations each timed run advanced, on all of its boards together. */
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
  /** The time of Go there on the soup when it may jump, over that when it may not. */
  readonly goThereOverStepping: number;
}

export interface CensusTimings extends Size {
  /** The soup's run of so many generations, and the census of what that left. */
  readonly generations: number;
  readonly runMs: number;
  readonly censusMs: number;
  /** The first census also compiles the search. */
  readonly firstCensusMs: number;
  /** The census of so many copies of that board, laid side by side. */
  readonly copies: number;
  readonly tiledMs: number;
}

export interface SweepTimings extends Size {
  readonly soups: number;
  readonly sweepMs: number;
  /** For the same soups, each stepped to its settled generation without a look at it. */
  readonly steppingMs: number;
}

/** Plain data. Single figures vary by 20% between runs; the ratios within one report are what to compare. */
export interface BenchmarkReport {
  /** This, the circuit, the history and the census are null if only the CPU was measured. */
  readonly renderer: string | null;
  /** The one that the shader used for Conway's rule. */
  readonly circuit: ConwayCircuit | null;
  /** The shader's own comes first. */
  readonly measurements: readonly Measurement[];
  readonly history: HistoryTimings | null;
  readonly census: CensusTimings | null;
  readonly sweep: SweepTimings;
  /** Only the command measures them. */
  readonly jumps?: JumpTimings;
}

/** The row that another is compared with, and the words for that, given the other's speed over its own. */
type Comparison = readonly [baseline: ContenderId, describe: (ratio: number) => string];

const over = (baseline: ContenderId, name: string): Comparison => [baseline, (ratio) => `${figure(ratio)}× ${name}`];
/** For another way to run the shader's soup. */
const RIVAL: Comparison = ['shader', (ratio) => `the shader is ${figure(1 / ratio)}× this`];
/** For the shader itself, on another board or with another rule or circuit. */
const VARIANT = over('shader', 'the shader');

/** Null for a row that is only compared with. */
const COMPARISONS: Record<ContenderId, Comparison | null> = {
  shader: null,
  'two-input': VARIANT,
  'three-input': VARIANT,
  'no-skipping': RIVAL,
  textbook: RIVAL,
  copy: RIVAL,
  'awkward-size': VARIANT,
  'life-like': VARIANT,
  hensel: VARIANT,
  'small-soup': null,
  counted: ['small-soup', (ratio) => `takes ${figure(1 / ratio)}× the time of stepping`],
  'large-soup': VARIANT,
  'large-acorn': over('large-soup', 'the soup of that size'),
  reference: RIVAL,
  cpu: over('reference', 'the reference'),
  'cpu-life-like': over('cpu', "Conway's rule"),
  'cpu-large': over('reference', 'the reference'),
  'cpu-two-threads': over('cpu-large', 'one thread'),
  'cpu-all-threads': over('cpu-large', 'one thread'),
  'young-soup': null,
  ash: over('young-soup', 'the first generations'),
  bgolly: RIVAL,
  turing: over('turing-bgolly', 'QuickLife'),
  'turing-bgolly': null,
};

function describeRatio({ id, cellUpdatesPerSecond }: Measurement, all: readonly Measurement[]): string {
  const [baselineId, describe] = COMPARISONS[id] ?? [];
  const baseline = all.find((measurement) => measurement.id === baselineId);
  return baseline && describe ? describe(cellUpdatesPerSecond / baseline.cellUpdatesPerSecond) : '';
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

/** What was measured. */
export function describeDevice({ renderer, circuit }: BenchmarkReport): string[] {
  if (renderer === null) return ['Only the CPU was measured.'];
  return [`Renderer: ${renderer}`, `The shader used the circuit of ${circuit} gates.`];
}

/** A line for each thing that was timed apart from the table. */
export function describeTimings({ history, census, sweep }: BenchmarkReport): string[] {
  return [history && describeHistory(history), census && describeCensus(census), describeSweep(sweep)].filter(
    (line) => line !== null,
  );
}

function describeHistory(history: HistoryTimings): string {
  const [first, later] = [history.firstStepBackMs, history.laterStepBackMs].map(Math.round);
  const share = `History takes ${(100 * history.shareOfRun).toFixed(1)}% of a full-speed run.`;
  const goThere = `Go there takes ${history.goThereOverStepping.toFixed(2)} times as long on the soup as without jumps.`;
  return `${share} A step back takes ${first} ms just after it, and ${later} ms when repeated. ${goThere}`;
}

function describeCensus(census: CensusTimings): string {
  const { generations, runMs, censusMs, firstCensusMs, copies, tiledMs } = census;
  return (
    `The census of a ${formatSize(census)} soup takes ${formatCount(Math.round(censusMs))} ms, ` +
    `and ${formatCount(Math.round(firstCensusMs))} ms the first time. ` +
    `Its ${formatCount(generations)} generations take ${figure(runMs / censusMs)}× the former, ` +
    `and the census of ${copies} such boards in one ${figure(tiledMs / censusMs)}×.`
  );
}

function describeSweep(sweep: SweepTimings): string {
  const ratio = figure(sweep.sweepMs / sweep.steppingMs);
  return `A sweep of ${sweep.soups} soups of ${formatSize(sweep)} takes ${ratio}× the time of stepping them.`;
}

/** The report as lines of fixed-width text. */
export function describeBenchmark(report: BenchmarkReport): string[] {
  const table = inColumns([BENCHMARK_HEADINGS, ...benchmarkRows(report)]);
  const jumps = report.jumps ? ['', ...describeJumps(report.jumps)] : [];
  return [...describeDevice(report), '', ...table, '', ...describeTimings(report), ...jumps];
}

export function describeJumps(jumps: JumpTimings): string[] {
  return [...inColumns(jumpTable(jumps)), describeGliderJump(jumps)];
}

function inColumns(rows: readonly (readonly string[])[]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((text, column) => text.padEnd(widthOf(column)))
      .join('  ')
      .trimEnd(),
  );
}
