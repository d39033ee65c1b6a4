/** Carries traces on. It is shaders/view/trace.frag in TypeScript, which explains it, and a test holds them alike. */
import { clamp, wrap } from '../../core/geometry.ts';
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
    if (from && from.window.level === look.window.level) carryAlike(values, from, look);
    else if (from) carryMerged(values, from, look);
  };
}

/** From samples of the same size. */
function carryAlike(values: Uint16Array, from: Carry<TraceSheet>, look: Look): void {
  const { elapsed } = from;
  const { width, height } = look.window;
  const past = from.sheet.values;
  const columns = Int32Array.from(pastPlaces('x', from, look), ([column = -1]) => column);
  const rows = Int32Array.from(pastPlaces('y', from, look), ([row = -1]) => row);
  /** Below 0 where the earlier window did not reach. */
  const pastIndex = (x: number, y: number): number => {
    const column = columns[x] ?? -1;
    const row = rows[y] ?? -1;
    return column < 0 || row < 0 ? -1 : TRACE_LENGTH * (row * from.window.width + column);
  };
  const hasChangedAround = (x: number, y: number): boolean => {
    for (let around = 0; around < 9; around++) {
      const nearX = clamp(x + (around % 3) - 1, 0, width - 1);
      const nearY = clamp(y + Math.floor(around / 3) - 1, 0, height - 1);
      const pastAt = pastIndex(nearX, nearY);
      if (pastAt >= 0 && past[pastAt + SHARE] !== values[TRACE_LENGTH * (nearY * width + nearX) + SHARE]) return true;
    }
    return false;
  };

  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += TRACE_LENGTH) {
      const pastAt = pastIndex(x, y);
      if (pastAt < 0) continue;
      const hasChanged = past[pastAt + SHARE] !== values[at + SHARE];
      carry(values, at, past, pastAt, hasChanged, elapsed);
      const mayBeChance = elapsed > 1 && !hasChanged && values[at + SHARE] !== 0 && past[pastAt + AGE] === 0;
      if (mayBeChance && hasChangedAround(x, y)) values[at + AGE] = 1;
    }
  }
}

/** From samples of another size. */
function carryMerged(values: Uint16Array, from: Carry<TraceSheet>, look: Look): void {
  const allColumns = pastPlaces('x', from, look);
  const merged = new Uint16Array(TRACE_LENGTH);
  let at = 0;
  for (const rows of pastPlaces('y', from, look)) {
    const rowStarts = rows.map((row) => row * from.window.width);
    for (const columns of allColumns) {
      if (rows.length > 0 && columns.length > 0) {
        merge(merged, from.sheet.values, rowStarts, columns);
        carry(values, at, merged, 0, merged[SHARE] === 0 && values[at + SHARE] !== 0, from.elapsed);
      }
      at += TRACE_LENGTH;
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
