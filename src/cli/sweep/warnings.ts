import { formatAmount, formatCount } from '../../core/text.ts';
import { whyNoObject } from '../run/warnings.ts';
import { report } from '../terminal.ts';
import type { SweepLog } from './log.ts';

/** The rows show which soups reached the cap, but a census of them all hides that. */
export function warnAboutCensus({ census, soups, settledSoups, unexplained }: SweepLog): void {
  if (!census) return;
  if (settledSoups < soups) {
    report(
      'warning',
      `${formatCount(soups - settledSoups)} of ${formatAmount(soups, 'soup')} reached the cap without settling. The ` +
        'census counts their objects at the cap, which may not be their ash. To let them settle, raise -n.',
    );
  }
  if (!unexplained) return;
  const { density, seed, settled } = unexplained.first;
  report(
    'warning',
    `${formatAmount(unexplained.soups, 'soup')} settled with cells that the census counts as unsettled. The first has ` +
      `density ${density} and seed ${seed}. ${whyNoObject(settled)}`,
  );
}
