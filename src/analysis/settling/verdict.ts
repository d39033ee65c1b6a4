import { formatCount } from '../../core/text.ts';

/** What has become of a board. */
export interface Verdict {
  /** `suspected` rests on a hash alone, and its `period` is only a multiple of the true one. */
  readonly kind: 'died' | 'frozen' | 'repeating' | 'suspected';
  readonly period: number;
  /** The cycle began at one of the generations from `earliest` to `latest`. */
  readonly earliest: number;
  readonly latest: number;
  /** False if nothing is known of the generations before `earliest`, so that the cycle may have begun sooner. */
  readonly isEarliestSure: boolean;
}

export function describeVerdict({ kind, period, earliest, latest, isEarliestSure }: Verdict): string {
  const when = `${earliest === latest && isEarliestSure ? 'at' : 'by'} generation ${formatCount(latest)}`;
  switch (kind) {
    case 'died':
      return `The board died out ${when}.`;
    case 'frozen':
      return `The board froze ${when}: nothing changes any more.`;
    case 'repeating':
      return `The board began to repeat ${when}, with period ${formatCount(period)}.`;
    case 'suspected':
      return 'The board seems to repeat. Making sure takes a second copy of it.';
  }
}

/** The verdict in a word or two, for the status line. */
export function summarizeVerdict({ kind, period }: Verdict): string {
  return { died: 'died out', frozen: 'frozen', repeating: `period ${formatCount(period)}`, suspected: 'perhaps' }[kind];
}

/** The first generation at which the verdict shows: the board is empty, or has come round once. */
export function stoppingPoint({ kind, period, latest }: Verdict): number {
  return kind === 'died' ? latest : latest + period;
}
