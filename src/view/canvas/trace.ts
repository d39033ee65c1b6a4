/** Carries traces on. It is shaders/view/trace.frag in TypeScript, which explains it, and a test holds them alike. */
import { wrap } from '../../core/geometry.ts';
import { sizeInSamples } from '../samples.ts';
import { type Carry, type Look, MOST_MERGED, type Tracer, Traces, UNKNOWN } from '../traces.ts';

/** The numbers of a trace. */
const SHARE = 0;
export const AGE = 1;
export const REST = 2;
const EARLIER = 3;
export const TRACE_LENGTH = 4;

/** A window's traces, row by row. */
export interface TraceSheet {
  values: Uint16Array;
}

/** With `from`, they go on from where those are. */
export function createTraces(from?: Traces<TraceSheet>): Traces<TraceSheet> {
  const traces = new Traces<TraceSheet>(() => ({ values: new Uint16Array() }));
  if (from) traces.takeOver(from, (target, source) => (target.values = source.values.slice()));
  return traces;
}

export function tracerOf(live: Uint16Array, look: Look): Tracer<TraceSheet> {
  return (target, from) => {
    if (target.values.length !== TRACE_LENGTH * live.length)
      target.values = new Uint16Array(TRACE_LENGTH * live.length);
    const { values } = target;
    values.fill(UNKNOWN);
    for (let index = 0; index < live.length; index++) {
      values[TRACE_LENGTH * index + SHARE] = live[index] ?? 0;
      values[TRACE_LENGTH * index + AGE] = 0;
    }
    if (from) carryAll(values, from, look);
  };
}

function carryAll(values: Uint16Array, from: Carry<TraceSheet>, look: Look): void {
  const { elapsed, window } = from;
  const past = from.sheet.values;
  const columns = pastPlaces('x', from, look);
  const rows = pastPlaces('y', from, look).map((places) => places.map((row) => row * window.width));
  const isMerging = window.level !== look.window.level;
  const onlyColumns = Int32Array.from(columns, ([column = -1]) => column);
  const merged = new Uint16Array(TRACE_LENGTH);
  for (const [y, starts] of rows.entries()) {
    const [start] = starts;
    if (start === undefined) continue;
    for (let x = 0, at = TRACE_LENGTH * y * columns.length; x < columns.length; x++, at += TRACE_LENGTH) {
      const column = onlyColumns[x] ?? -1;
      if (column < 0) continue;
      if (isMerging) {
        merge(merged, past, starts, columns[x] ?? []);
        carry(values, at, merged, 0, merged[SHARE] === 0 && values[at + SHARE] !== 0, elapsed);
      } else {
        const pastAt = TRACE_LENGTH * (start + column);
        carry(values, at, past, pastAt, past[pastAt + SHARE] !== values[at + SHARE], elapsed);
      }
    }
  }
}

/** For each column (or row) of the present window, those of the earlier one that it takes its past from. */
function pastPlaces(axis: 'x' | 'y', from: Carry<TraceSheet>, { board, window }: Look): number[][] {
  const extent = axis === 'x' ? 'width' : 'height';
  const [lap, pastLap] = [sizeInSamples(board, window.level)[extent], from.lap[extent]];
  const ratio = 2 ** (window.level - from.window.level);
  const side = Math.max(ratio, 1);
  const count = Math.min(side, MOST_MERGED);
  const offsets = Array.from({ length: count }, (_, index) => (index * side) / count);
  return Array.from({ length: window[extent] }, (_, index) => {
    const first = Math.floor(wrap(window[axis] + index, lap) * ratio);
    return offsets
      .map((offset) => wrap(Math.min(first + offset, pastLap - 1) - from.window[axis], pastLap))
      .filter((place) => place < from.window[extent]);
  });
}

function merge(merged: Uint16Array, past: Uint16Array, rowStarts: readonly number[], columns: readonly number[]): void {
  let share = 0;
  let age = UNKNOWN;
  let rest = UNKNOWN;
  for (const start of rowStarts) {
    for (const column of columns) {
      const at = TRACE_LENGTH * (start + column);
      rest = Math.min(rest, past[at + REST] ?? 0);
      if (past[at + SHARE] === 0) continue;
      share = past[at + SHARE] ?? 0;
      age = Math.min(age, past[at + AGE] ?? 0);
    }
  }
  merged[SHARE] = share;
  merged[AGE] = share > 0 ? age : Math.min(rest, UNKNOWN - 1);
  merged[REST] = rest;
  merged[EARLIER] = UNKNOWN;
}

function carry(
  now: Uint16Array,
  at: number,
  past: Uint16Array,
  from: number,
  hasChanged: boolean,
  elapsed: number,
): void {
  const age = past[from + AGE] ?? 0;
  const rest = past[from + REST] ?? 0;
  const earlier = past[from + EARLIER] ?? 0;
  if (!hasChanged) {
    now[at + AGE] = orZero(later(age, elapsed));
    now[at + REST] = later(rest, elapsed);
    now[at + EARLIER] = earlier;
  } else if (elapsed > 0) {
    now[at + REST] = elapsed - 1;
    now[at + EARLIER] = later(past[from + SHARE] === 0 ? rest : age, elapsed - 1);
  } else if (elapsed < 0) {
    const since = later(earlier, Math.min(age + elapsed + 1, 0));
    now[at + AGE] = orZero(since);
    now[at + REST] = since;
  }
}

function later(generations: number, by: number): number {
  return generations === UNKNOWN || generations + by < 0 ? UNKNOWN : Math.min(generations + by, UNKNOWN - 1);
}

function orZero(generations: number): number {
  return generations === UNKNOWN ? 0 : generations;
}
