import { checkShape } from '../../core/arguments.ts';
import type { Soup } from '../../core/soup.ts';
import type { Census, CensusEntry } from '../census/objects.ts';
import { commonestFirst } from '../census/tally.ts';
import type { SoupResult } from './plan.ts';

/** The count is over all soups. The density, the seed and the places are those of the first soup that had this kind. */
export interface SweepCensusEntry extends CensusEntry, Soup {}

/** One census of many soups. Its memory grows only with the number of kinds. */
export class SweepCensus implements Census {
  unsettled = 0;

  readonly #entries = new Map<string, SweepCensusEntry>();

  get objects(): SweepCensusEntry[] {
    return [...this.#entries.values()].sort(commonestFirst);
  }

  /** `JSON.stringify` would pass over the getter. */
  toJSON(): Pick<SweepCensus, 'objects' | 'unsettled'> {
    return { objects: this.objects, unsettled: this.unsettled };
  }

  /** Takes a result of a sweep that was asked for a census. */
  add(soup: SoupResult): void {
    checkShape('The soup', soup, { density: 'number', seed: 'number', census: 'object' });
    const { density, seed, census } = soup as Required<SoupResult>;
    checkShape('The census', census, { objects: 'array', unsettled: 'number' });
    this.unsettled += census.unsettled;
    for (const found of census.objects) {
      const first = this.#entries.get(found.apgcode) ?? { ...found, count: 0, density, seed };
      this.#entries.set(found.apgcode, { ...first, count: first.count + found.count });
    }
  }
}
