import type { Size } from '../../core/geometry.ts';
import { formatShare } from '../../core/numbers.ts';
import type { Soup } from '../../core/soup.ts';
import { splitName } from '../run/file-names.ts';
import { flag, memoryFlag } from '../run/go-on.ts';
import { firstFreeName } from '../run/set-aside.ts';
import type { SweepCommandOptions } from './options.ts';

/**
 * The arguments of the sweeps that run the soups after `last`, in order. A sweep has the same seeds at every density,
 * so it may take two. Each writes new files, so that a part never passes for the whole.
 */
export function argumentsForTheRest({ width, height }: Size, options: SweepCommandOptions, last: Soup): string[][] {
  const { random, seeds, engine, out, census } = options;
  const parts = [
    { label: 'later-seeds', densities: [last.density], first: last.seed + 1 },
    { label: 'later-densities', densities: random.slice(random.indexOf(last.density) + 1), first: seeds.first },
  ].filter(({ densities, first }) => densities.length > 0 && first <= seeds.last);

  return parts.map(({ label, densities, first }) => {
    // The type makes the compiler ask about every option that is added to `sweep`.
    const carried: Record<keyof SweepCommandOptions, string[]> = {
      size: flag('--size', `${width}x${height}`),
      rule: flag('--rule', options.rule?.rule.name),
      random: flag('--random', densities.map(formatShare).join(',')),
      seeds: flag('--seeds', `${first}-${seeds.last}`),
      generations: flag('-n', options.generations),
      engine: flag('--engine', engine === 'cpu' ? undefined : engine),
      threads: flag('--threads', options.threads),
      memory: memoryFlag(options.memory),
      out: flag('-o', partName(out, label)),
      census: flag('--census', census && partName(census, label)),
      json: options.json ? ['--json'] : [],
    };
    return ['sweep', ...Object.values(carried).flat()];
  });
}

function partName(name: string, label: string): string {
  const { stem, ending } = splitName(name);
  return firstFreeName(`${stem}.${label}${ending}`);
}
