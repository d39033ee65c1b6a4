/** Rules of each family, drawn from a seed and spelt as users spell them. None has B0, which Golly only emulates. */
import { mix } from '../../src/core/mix.ts';
import { lettersOfCount } from '../../src/core/rules/neighbourhood.ts';

export const RULE_FAMILIES = ['Life-like', 'Hensel', 'H', 'V', 'MAP', 'hexagonal MAP', 'von Neumann MAP'] as const;

export function mapSpelling(bits: ArrayLike<number>) {
  const bytes = Buffer.alloc(bits.length / 8);
  for (let index = 0; index < bits.length; index++) bytes[index >> 3] |= bits[index] << (7 - (index & 7));
  return `MAP${bytes.toString('base64').replaceAll('=', '')}`;
}

export function drawRule(family: (typeof RULE_FAMILIES)[number], seed: number) {
  let draws = 0;
  const coin = () => mix(mix(seed) + ++draws) & 1;
  const tableLength = { MAP: 512, 'hexagonal MAP': 128, 'von Neumann MAP': 32 }[family];
  if (tableLength) return mapSpelling(Array.from({ length: tableLength }, (_, index) => (index > 0 ? coin() : 0)));

  const letters = (count) => {
    const some = family === 'Hensel' ? lettersOfCount(count).filter(coin).join('') : '';
    return some && coin() ? `-${some}` : some;
  };
  const most = { H: 6, V: 4 }[family] ?? 8;
  const list = (least) =>
    Array.from({ length: most + 1 - least }, (_, index) => least + index)
      .filter((count) => count === 2 || coin())
      .map((count) => count + letters(count))
      .join('');
  return `B${list(1)}/S${list(0)}${family.length === 1 ? family : ''}`;
}
