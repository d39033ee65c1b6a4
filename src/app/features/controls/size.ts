import { isSameSize, type Size } from '../../../core/geometry.ts';
import { parseSide } from '../../../core/numbers.ts';
import { Observable } from '../../../core/observable.ts';
import { formatBytes, formatCount, formatSize } from '../../../core/text.ts';
import type { Era } from '../../../simulation/state.ts';
import type { App } from '../../app.ts';
import type { Field } from '../../panel/field.ts';
import type { Section } from '../../panel/section.ts';

const OFFERED_SIDES = [30, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16_384, 32_768, 65_536, 131_072];
const OTHER_SIDE = 0;
const DROPPED_TOPIC = 'size not applied';

/**
 * The size that is asked for, with its memory. It takes effect on Resize, or with the next Start, Step, Clear or
 * Randomize. It is meant for this board and while it can be seen: otherwise it is dropped, with a notice.
 */
export class SizeControls {
  readonly #app: App;
  readonly #width = new Observable(1);
  readonly #height = new Observable(1);
  readonly #fields: readonly [width: Field<number>, height: Field<number>];
  /** The last notice about a size past the limit, kept so that it can be dismissed by its text. */
  #refusal = '';
  #isApplying = false;

  constructor(app: App, folder: Section) {
    this.#app = app;
    const side = new Observable(OTHER_SIDE);
    const memory = new Observable('');
    const resize = (): Promise<boolean> => this.resize();
    const squares = OFFERED_SIDES.map((value) => ({ label: formatSize({ width: value, height: value }), value }));
    folder.select({ label: 'Size', value: side, options: [...squares, { label: 'Other', value: OTHER_SIDE }] });
    const addSide = (label: string, value: Observable<number>): Field<number> => {
      const field = folder.field({ label, value, parse: (text) => parseSide(label, text), onEnter: resize });
      field.input.inputMode = 'numeric';
      return field;
    };
    this.#fields = [addSide('Width', this.#width), addSide('Height', this.#height)];
    folder.readout({
      label: app.device.map(({ kind }): string => (kind === 'gpu' ? 'GPU memory' : 'Memory')),
      value: memory,
    });
    const button = folder.button({ label: 'Resize', hint: 'Keeps the cells that fit', run: resize });

    const show = (): void => {
      const size = this.#asked;
      side.value = size.width === size.height && OFFERED_SIDES.includes(size.width) ? size.width : OTHER_SIDE;
      memory.value = this.#describeMemory(size);
      button.input.classList.toggle('primary', !this.#isCurrent(size));
    };
    this.#width.onChange(show);
    this.#height.onChange(show);
    app.device.onChange(show);
    side.onChange((chosen) => chosen !== OTHER_SIDE && this.#ask({ width: chosen, height: chosen }));
    app.simulation.subscribe((state, previous) => {
      if (this.#isCurrent(previous) && isSameBoard(state.era, previous.era)) return;
      this.#drop(previous);
      show();
    });
    folder.isInSight.onChange(() => this.#drop(app.simulation.state));
  }

  /** Gives `work` the size asked for, or null if the board has it already. Throws if it is bad or past a limit. */
  async applyWith<Result>(work: (size: Size | null) => Promise<Result>): Promise<Result> {
    const size = { width: this.#fields[0].read(), height: this.#fields[1].read() };
    if (this.#isCurrent(size)) return work(null);
    const refusal = this.#app.device.value.refusalOf(size);
    if (refusal) throw refusal;
    this.#app.notices.dismiss(DROPPED_TOPIC);
    this.#isApplying = true;
    try {
      return await work(size);
    } finally {
      this.#isApplying = false;
      this.#ask(this.#app.simulation.state);
    }
  }

  /** Resolves to false if the user would rather keep the cells that do not fit. */
  resize(): Promise<boolean> {
    return this.applyWith(async (size) => !size || this.#resizeTo(size));
  }

  async #resizeTo(size: Size): Promise<boolean> {
    const { simulation, dialogs } = this.#app;
    const { era } = simulation.state;
    // A running board could grow into the part that is cut off, between the count and the resize.
    const resume = simulation.suspend();
    try {
      const dropped = await simulation.countDropped(size);
      // The count has waited its turn, perhaps behind a load.
      if (!isSameBoard(simulation.state.era, era)) {
        this.#tellOfDropped(size);
        return true;
      }
      const question = {
        title: `Drop ${formatCount(dropped)} live ${dropped === 1 ? 'cell' : 'cells'}?`,
        message: `A ${formatSize(size)} board keeps the top left of this one. The rest is cut off.`,
        action: 'Resize and drop',
      };
      if (dropped > 0 && !(await dialogs.confirm(question))) return false;
      await simulation.apply({ kind: 'resize', size });
      return true;
    } finally {
      resume();
    }
  }

  /** Shows the board's own size again. `shownBefore` is what the fields held unless something was typed. */
  #drop(shownBefore: Size): void {
    for (const field of this.#fields) field.settle();
    const asked = this.#asked;
    this.#ask(this.#app.simulation.state);
    if (!this.#isApplying && !isSameSize(asked, shownBefore)) this.#tellOfDropped(asked);
  }

  #tellOfDropped(asked: Size): void {
    if (this.#isCurrent(asked)) return;
    const { device, notices } = this.#app;
    const resize = { label: `Resize to ${formatSize(asked)}`, run: () => this.#resizeTo(asked) };
    notices.show(`The size ${formatSize(asked)} was not applied.`, {
      topic: DROPPED_TOPIC,
      actions: device.value.refusalOf(asked) ? [] : [resize],
    });
  }

  get #asked(): Size {
    return { width: this.#width.value, height: this.#height.value };
  }

  #ask({ width, height }: Size): void {
    this.#width.value = width;
    this.#height.value = height;
    for (const field of this.#fields) field.revert();
  }

  #isCurrent(size: Size): boolean {
    return isSameSize(size, this.#app.simulation.state);
  }

  #describeMemory(size: Size): string {
    const { device, notices } = this.#app;
    notices.dismiss(this.#refusal);
    this.#refusal = device.value.refusalOf(size)?.message ?? '';
    if (!this.#refusal) return formatBytes(device.value.memoryFor(size));
    // The message would not fit on the line, and a line that grew would move Resize from under the pointer.
    notices.show(this.#refusal, { kind: 'error' });
    return 'Past the limit';
  }
}

/** Whether nothing but runs and edits lies between two eras. */
function isSameBoard(a: Era, b: Era): boolean {
  return a === b || a.before === b || firstEra(a) === firstEra(b);
}

function firstEra(era: Era): Era {
  let first = era;
  while (first.before) first = first.before;
  return first;
}
