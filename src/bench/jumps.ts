/** The part of the benchmark's report that is about HashLife. Only the command measures it. */
import type { Size } from '../core/geometry.ts';
import { formatCount, formatSize } from '../core/text.ts';

export interface JumpTimes {
  /** Without starting, reading the file and printing the result. */
  readonly steppingMs: number;
  readonly wholeMs: number;
}

/** One pattern in the command, on a torus that it does not come round, and in bgolly's HashLife on the plane. */
export interface Jump extends Size, JumpTimes {
  readonly label: string;
  readonly generations: number;
  /** The same in both. */
  readonly population: number;
  /** With the quicker of its two ways: all generations as one step (`-i`), or steps of its own choice. */
  readonly bgolly: JumpTimes & { readonly isOneStep: boolean };
}

export interface JumpTimings {
  /** Empty without Golly. */
  readonly patterns: readonly Jump[];
  /** The whole command on a glider: for `generations`, and for none. */
  readonly glider: Size & { readonly generations: number; readonly wholeMs: number; readonly startMs: number };
}

const HEADINGS = ['HashLife', 'Board', 'Generations', 'Stepping, over bgolly', 'Whole process, over bgolly'];

/** With its headings, unless it is empty. */
export function jumpTable({ patterns }: JumpTimings): string[][] {
  const rows = patterns.map((jump) => [
    jump.label,
    formatSize(jump),
    formatCount(jump.generations),
    describeTimes(jump.steppingMs, jump.bgolly.steppingMs),
    describeTimes(jump.wholeMs, jump.bgolly.wholeMs),
  ]);
  return rows.length > 0 ? [HEADINGS, ...rows] : [];
}

export function describeGliderJump({ glider }: JumpTimings): string {
  return (
    `A glider's ${formatCount(glider.generations)} generations on ${formatSize(glider)}, ` +
    `over a run of none: ${describeTimes(glider.wholeMs, glider.startMs)}`
  );
}

function describeTimes(ms: number, baselineMs: number): string {
  const seconds = (time: number): string => `${(time / 1000).toFixed(2)} s`;
  return `${seconds(ms)} / ${seconds(baselineMs)} = ${(ms / baselineMs).toFixed(2)}`;
}
