import { clamp } from '../../../core/geometry.ts';
import { Observable } from '../../../core/observable.ts';
import { formatCount, formatPowerOfTwo } from '../../../core/text.ts';
import type { RunState } from '../../../simulation/state.ts';
import type { App } from '../../app.ts';
import { keyOf } from '../../commands/command.ts';
import type { Section } from '../../panel/section.ts';

type Pace = Pick<RunState, 'speed' | 'generationsPerFrame'>;

/** Generations a second. */
const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 2500, 10_000, Number.POSITIVE_INFINITY];
const DEFAULT_SPEED = 60;
/** Past Max, a frame is 2 to the power of one of these generations. */
const EXPONENTS = [8, 10, 12, 14, 16, 18, 20, 24, 30];
const NOTCHES: readonly Pace[] = [
  ...SPEEDS.map((speed) => ({ speed, generationsPerFrame: null })),
  ...EXPONENTS.map((exponent) => ({ speed: Number.POSITIVE_INFINITY, generationsPerFrame: 2 ** exponent })),
];

export function addSpeed({ simulation, settings, commands }: App, section: Section): void {
  // Stored as text, because JSON has no Infinity. A speed past Max is stored as Max, so no page starts with jumps.
  const stored = settings.choice('speed', String(DEFAULT_SPEED), SPEEDS.map(String));
  simulation.setSpeed(Number(stored.value));
  const notch = new Observable(notchOf(simulation.state));
  notch.watch((place) => {
    const { speed, generationsPerFrame } = NOTCHES[place] as Pace;
    stored.value = String(speed);
    if (notchOf(simulation.state) === place) return;
    if (generationsPerFrame === null) simulation.setSpeed(speed);
    else simulation.setGenerationsPerFrame(generationsPerFrame);
  });
  simulation.track(notchOf).onChange((place) => (notch.value = place));

  const most = NOTCHES.length - 1;
  const shift = (notches: number) => (): void => {
    notch.value = clamp(notch.value + notches, 0, most);
  };
  const faster = commands.add({ group: 'Run', repeats: true, label: 'Faster', keys: ['+', '='], run: shift(1) });
  const slower = commands.add({ group: 'Run', repeats: true, label: 'Slower', keys: ['-'], run: shift(-1) });
  const hint = `Generations a second, and past Max generations a frame (${keyOf(faster)} and ${keyOf(slower)})`;
  section.slider({ label: 'Speed', hint, value: notch, least: 0, most, describe });
}

function notchOf({ speed, generationsPerFrame }: Pace): number {
  return NOTCHES.findIndex(
    (notch) => notch.speed >= speed && (notch.generationsPerFrame ?? 0) >= (generationsPerFrame ?? 0),
  );
}

function describe(place: number): string {
  const { speed, generationsPerFrame } = NOTCHES[place] as Pace;
  if (generationsPerFrame !== null) return `${formatPowerOfTwo(generationsPerFrame)}/frame`;
  return Number.isFinite(speed) ? `${formatCount(speed)}/s` : 'Max';
}
