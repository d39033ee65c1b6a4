import { ContextLostError } from '../../../core/errors.ts';
import { formatCount } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import type { Command } from '../../commands/command.ts';
import { cpuRefusalOf, type Gpu, openCpuDevice, openGpuDevice } from '../../device.ts';
import { faultOfDriver, LOST_FOR_GOOD, rememberedTrouble } from '../../gpu-trouble.ts';
import { WHAT_IS_OFF } from './cpu-badge.ts';
import { downloadLostBoard } from './download.ts';

const TOPIC = 'recovery';
/** A browser that gives the GPU back does so within a few seconds of the page being in sight. */
const PATIENCE_MS = 8000;

const ON_THE_CPU = 'Torus Life goes on with the CPU';
const REDO_THE_REST = 'Anything else that was under way must be done again.';

/** Has history rebuild the board on another device: the GPU if a lost one comes back, and otherwise the CPU. */
export class Recovery {
  readonly #app: App;
  readonly #onError = (error: unknown): void => this.#app.notices.report(error);
  #hasFirstBoard = false;
  /** Aborted once the page no longer waits for a lost GPU. */
  #waiting = new AbortController();

  constructor(app: App) {
    const { simulation, viewer, lifecycle } = app;
    const { signal } = lifecycle;
    this.#app = app;
    lifecycle.isReady.onChange(() => {
      this.#hasFirstBoard = !simulation.state.isLost;
      requestAnimationFrame(() => setTimeout(() => this.#testDriver()));
    });
    const { canvas } = viewer;
    canvas.addEventListener('webglcontextlost', () => this.#waitForGpu(), { signal });
    canvas.addEventListener('webglcontextrestored', () => this.#returnToGpu(), { signal });
    // An engine may learn of the loss before the event comes.
    simulation.track(({ isLost }) => isLost).onChange((isLost) => isLost && this.#waitForGpu());
    signal.addEventListener('abort', () => this.#waiting.abort());
  }

  #waitForGpu(): void {
    const { simulation, device } = this.#app;
    if (device.value.kind !== 'gpu') return;
    simulation.lose();
    const text = 'The browser took the GPU away. Waiting for it to come back…';
    const refusal = cpuRefusalOf(simulation.state);
    this.#waiting.abort();
    this.#waiting = new AbortController();
    if (refusal) {
      this.#offerWaysOut(`${text} ${refusal.message}`, { label: 'Try again', run: () => location.reload() });
    } else {
      this.#offerWaysOut(text, { label: 'Go on with the CPU', run: () => this.#giveUpWaiting() });
      afterTimeInSight(PATIENCE_MS, this.#waiting.signal, () => this.#giveUpWaiting());
    }
  }

  async #returnToGpu(): Promise<void> {
    const { device, notices } = this.#app;
    const before = device.value;
    if (before.kind !== 'gpu') return;
    if (!this.#hasFirstBoard) return location.reload();
    await notices.attempt(async () => {
      before.dispose();
      const gpu = openGpuDevice(this.#onError);
      this.#waiting.abort();
      device.value = gpu;
      await this.#rebuild(
        'The GPU is back',
        (at) => `and so is the board, paused at generation ${at}. ${REDO_THE_REST}`,
      );
      // After a crash the browser may come back with another driver.
      if (before.name !== gpu.name) await this.#testDriver();
    });
  }

  async #giveUpWaiting(): Promise<void> {
    if (!this.#hasFirstBoard) {
      rememberedTrouble(this.#app.settings).value = 'lost-at-start';
      return location.reload();
    }
    this.#changeToCpu(LOST_FOR_GOOD);
    await this.#rebuild(
      `${LOST_FOR_GOOD} ${ON_THE_CPU}`,
      (at) => `and the board is back, paused at generation ${at}. ${REDO_THE_REST} ${WHAT_IS_OFF}`,
    );
  }

  async #testDriver(): Promise<void> {
    const { device, lifecycle } = this.#app;
    const gpu = device.value;
    if (gpu.kind !== 'gpu') return;
    try {
      const fault = await faultOfDriver(gpu);
      if (fault) await this.#leaveWrongDriver(gpu, fault);
    } catch (error) {
      // Losing the GPU, or quitting, says nothing about its arithmetic.
      if (!(error instanceof ContextLostError || lifecycle.signal.aborted)) this.#onError(error);
    }
  }

  async #leaveWrongDriver(gpu: Gpu, fault: string): Promise<void> {
    const { simulation, device, notices, settings, lifecycle } = this.#app;
    rememberedTrouble(settings).value = 'wrong-driver';
    // What the user has asked for so far is logged first. What comes later waits its turn behind the replay.
    await simulation.idle();
    if (device.value !== gpu || lifecycle.signal.aborted) return;
    const { state } = simulation;
    if (!state.history.holdsBoard || cpuRefusalOf(state)) {
      const advice = 'Do not trust what it shows. This board is too large to be computed again on the CPU.';
      notices.show(`${fault} ${advice} Save it if you need it, and reload the page.`, { kind: 'warning' });
      return;
    }
    this.#changeToCpu(fault);
    simulation.distrust();
    const isBack = await this.#rebuild(
      `${fault} ${ON_THE_CPU}`,
      () => `which has computed the board again. ${WHAT_IS_OFF}`,
    );
    // The page opens on a running board, which should not stop for this. A run of a set length stays paused.
    if (isBack && state.isRunning && !state.run) simulation.run();
  }

  #changeToCpu(reason: string): void {
    const { device } = this.#app;
    this.#waiting.abort();
    device.value.dispose();
    device.value = openCpuDevice(reason, this.#onError);
  }

  /** Rebuilds the lost board on the present device, and says how that went. False if it is not all back. */
  async #rebuild(news: string, describeBoard: (generation: string) => string): Promise<boolean> {
    const { simulation, device, notices } = this.#app;
    const generation = formatCount(simulation.state.generation);
    notices.show(`${news}.`, { kind: 'warning', topic: TOPIC });
    try {
      const isWhole = await simulation.recover(device.value.createEngine);
      notices.dismiss(new ContextLostError().message);
      const outcome = isWhole ? describeBoard(generation) : 'but the board was too large for history and is lost.';
      notices.show(`${news}, ${outcome}`, { kind: isWhole ? 'warning' : 'error', topic: TOPIC });
      return isWhole;
    } catch (error) {
      if (error instanceof ContextLostError) return false;
      notices.report(error);
      const retry = { label: 'Try again', run: () => this.#rebuild(news, describeBoard) };
      const reached = `generation ${formatCount(simulation.state.generation)} of ${generation}`;
      if (simulation.state.isLost) this.#offerWaysOut(`${news}, but the board is not on it yet.`, retry);
      else notices.show(`${news}. The board is back as far as ${reached}. The timeline leads on.`, { topic: TOPIC });
      return false;
    }
  }

  /** The notice comes back after each download, for as long as the board is lost. */
  #offerWaysOut(text: string, wayOn: Command): void {
    const { simulation, notices } = this.#app;
    const download = async (): Promise<void> => {
      this.#offerWaysOut(text, wayOn);
      await downloadLostBoard(this.#app);
    };
    const actions = simulation.state.history.holdsBoard ? [{ label: 'Download the board', run: download }] : [];
    notices.show(text, { kind: 'error', topic: TOPIC, actions: [...actions, wayOn] });
  }
}

/** A hidden tab may get its GPU back only once it is shown, so the wait starts anew each time that it is. */
function afterTimeInSight(delayMs: number, signal: AbortSignal, act: () => unknown): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restart = (): void => {
    clearTimeout(timer);
    if (!document.hidden && !signal.aborted) timer = setTimeout(act, delayMs);
  };
  document.addEventListener('visibilitychange', restart, { signal });
  signal.addEventListener('abort', restart);
  restart();
}
