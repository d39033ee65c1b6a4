/** Adds up objects, in memory that grows with their kinds and not with their number. */
import { copyBitmap } from '../../core/bitmap.ts';
import type { Size } from '../../core/geometry.ts';
import { mix } from '../../core/mix.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { Census, ObjectKind } from './objects.ts';
import { anchorOf, isAnchoredIn, searchWindow } from './search.ts';
import { cellsOfRegion, type Window } from './window.ts';

/** A cell's number on its board, in reading order. */
type Place = number;

/** Plain data, so that a thread can send it. */
export interface PartialCensus {
  readonly kinds: readonly { readonly kind: ObjectKind; readonly count: number; readonly places: readonly Place[] }[];
  readonly unsettled: number;
}

export interface CountJob {
  readonly window: Window;
  readonly board: Size;
  readonly specimens: number;
}

/**
 * An object is counted by the region that holds its anchor, though some of its cells may be another's. So one region's
 * `unsettled` means nothing, and may be negative, but their sum is exact.
 */
export async function countWindow({ window, board, specimens }: CountJob, task: TaskOptions): Promise<PartialCensus> {
  const tally = new Tally(specimens);
  const { region } = window;
  tally.unsettled = cellsOfRegion(window).population();
  for (const find of await searchWindow(window, task)) {
    if (!isAnchoredIn(region, find)) continue;
    const { x, y } = anchorOf(find);
    tally.entryOf(find.figure.kind).add((region.y + y) * board.width + region.x + x);
    tally.unsettled -= find.figure.points.length;
  }
  return tally.toPartial();
}

export class Tally {
  unsettled = 0;

  readonly #specimens: number;
  readonly #entries = new Map<string, Entry>();

  constructor(specimens: number) {
    this.#specimens = specimens;
  }

  entryOf(kind: ObjectKind): Entry {
    let entry = this.#entries.get(kind.apgcode);
    if (!entry) {
      entry = new Entry(kind, this.#specimens);
      this.#entries.set(kind.apgcode, entry);
    }
    return entry;
  }

  merge({ kinds, unsettled }: PartialCensus): void {
    this.unsettled += unsettled;
    for (const { kind, count, places } of kinds) {
      const entry = this.entryOf(kind);
      for (const place of places) entry.add(place);
      entry.count += count - places.length;
    }
  }

  toPartial(): PartialCensus {
    const kinds = [...this.#entries.values()].map((entry) => ({
      kind: entry.kind,
      count: entry.count,
      places: entry.sample(),
    }));
    return { kinds, unsettled: this.unsettled };
  }

  toCensus({ width }: Size): Census {
    const objects = this.toPartial().kinds.map(({ kind, count, places }) => ({
      ...kind,
      // The kind's own bitmap is remembered for later censuses, and a caller may change this one.
      cells: copyBitmap(kind.cells),
      count,
      at: places.toSorted((a, b) => a - b).map((place) => ({ x: place % width, y: Math.floor(place / width) })),
    }));
    return { objects: objects.sort(commonestFirst), unsettled: this.unsettled };
  }
}

export function commonestFirst(a: { count: number; apgcode: string }, b: typeof a): number {
  return b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1);
}

/**
 * Counts one kind, and keeps the places that draw the lowest lots. A lot depends on the place alone, so the sample is
 * spread over the whole board, and is the same however the board was cut up.
 */
class Entry {
  readonly kind: ObjectKind;
  count = 0;

  readonly #sampleSize: number;
  #drawn: { readonly place: Place; readonly lot: number }[] = [];
  #highestLot = Number.POSITIVE_INFINITY;

  constructor(kind: ObjectKind, sampleSize: number) {
    this.kind = kind;
    this.#sampleSize = sampleSize;
  }

  add(place: Place): void {
    this.count++;
    const lot = mix(place ^ mix(place / 2 ** 32));
    if (lot <= this.#highestLot && this.#drawn.push({ place, lot }) > 2 * this.#sampleSize) this.#trim();
  }

  sample(): Place[] {
    this.#trim();
    return this.#drawn.map(({ place }) => place);
  }

  #trim(): void {
    this.#drawn = this.#drawn.sort((a, b) => a.lot - b.lot || a.place - b.place).slice(0, this.#sampleSize);
    if (this.#drawn.length === this.#sampleSize) this.#highestLot = this.#drawn.at(-1)?.lot ?? -1;
  }
}
