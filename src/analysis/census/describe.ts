import type { ObjectKind } from './objects.ts';

export function describeKind({ period, speed }: Pick<ObjectKind, 'period' | 'speed'>): string {
  if (speed) return `Spaceship, ${speed}, period ${period}`;
  return period === 1 ? 'Still life' : `Oscillator, period ${period}`;
}
