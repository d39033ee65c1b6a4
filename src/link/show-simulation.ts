import type { LinkTarget } from './look.ts';

/** A run that reaches less than this share of the speed asked for wants all the time it can get. */
const KEEPING_UP = 0.8;

/** Keeps the viewer in step with the simulation. */
export function showSimulation({ simulation, viewer }: LinkTarget, onError: (error: unknown) => void): void {
  const draw = async (signal?: AbortSignal): Promise<void> => {
    const { engine, isRunning, isJumping, isLost, speed, generationsPerSecond, origin } = simulation.state;
    const isFullSpeed = !isJumping && generationsPerSecond < KEEPING_UP * speed;
    if (!isLost) await viewer.show(engine, { isRunning, isFullSpeed, lineage: origin, signal });
  };
  simulation.observe({ afterBatch: ({ signal }) => draw(signal) });
  simulation.subscribe((state, previous) => {
    const isOtherBoard = state.engine !== previous.engine || state.revision !== previous.revision;
    if (isOtherBoard || state.isRunning !== previous.isRunning) draw().catch(onError);
  });
}
