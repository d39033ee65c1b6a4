import type { Bitmap } from '../bitmap.ts';
import { formatCount } from '../text.ts';

/** What a pattern does under Conway's rule. The tests prove every such claim. */
export type Behaviour =
  | { readonly kind: 'still life' }
  | { readonly kind: 'oscillator' | 'gun'; readonly period: number }
  | {
      readonly kind: 'spaceship' | 'puffer';
      readonly period: number;
      /** The generations it takes to move one cell: 4 is the speed c/4. */
      readonly slowness: number;
      readonly heading: 'orthogonal' | 'diagonal';
    }
  | { readonly kind: 'methuselah'; readonly lifespan: number; readonly finalPopulation: number };

export interface Classic {
  readonly name: string;
  /** Other names that a search should find. */
  readonly aliases?: string;
  readonly credit: string;
  readonly behaviour: Behaviour;
  readonly cells: Bitmap;
}

export function describeBehaviour(behaviour: Behaviour): string {
  switch (behaviour.kind) {
    case 'still life':
      return 'Never changes';
    case 'oscillator':
      return `Period ${behaviour.period}`;
    case 'gun':
      return `A glider every ${behaviour.period} generations`;
    case 'spaceship':
    case 'puffer':
      return `Speed c/${behaviour.slowness} ${behaviour.heading}, period ${behaviour.period}`;
    case 'methuselah':
      return `${behaviour.finalPopulation === 0 ? 'Vanishes' : 'Settles'} after ${formatCount(behaviour.lifespan)} generations`;
  }
}
