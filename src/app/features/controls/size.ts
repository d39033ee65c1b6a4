import type { Size } from '../../../core/geometry.ts';
import { Observable } from '../../../core/observable.ts';
import { formatBytes, formatCount, formatSize } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import type { Field } from '../../panel/field.ts';
import type { Section } from '../../panel/section.ts';

const OFFERED_SIDES = [30, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16_384, 32_768, 65_536, 131_072];
const OTHER_SIDE = 0;

/**
 * The size that is asked for, with its memory. It takes effect on Resize, or with the next Start, Step, Clear or
 * Randomize.
 */
export class SizeControls {
  readonly #app: App;
  readonly #width = new Observable(1);
  readonly #height = new Observable(1);
  readonly #fields: readonly [width: Field<number>, height: Field<number>];
  /** The last notice about a size past the limit, kept so that it can be dismissed by its text. */
  #refusal = '';

  constructor(app: App, folder: Section) {
    this.#app = app;
    const side = new Observable(OTHER_SIDE);
    const memory = new Observable('');
    const resize = (): Promise<boolean> => this.resize();
    const squares = OFFERED_SIDES.map((value) => ({ label: formatSize({ width: value, height: value }), value }));
    folder.select({ label: 'Size', value: side, options: [...squares, { label: 'Other', value: OTHER_SIDE }] });
    this.#fields = [
      folder.wholeNumber({ label: 'Width', value: this.#width, least: 1, onEnter: resize }),
      folder.wholeNumber({ label: 'Height', value: this.#height, least: 1, onEnter: resize }),
    ];
    folder.readout({ label: 'GPU memory', value: memory });
    const button = folder.button({ label: 'Resize', hint: 'Keeps the cells that fit', run: resize });

    const show = (): void => {
      const size = { width: this.#width.value, height: this.#height.value };
      side.value = size.width === size.height && OFFERED_SIDES.includes(size.width) ? size.width : OTHER_SIDE;
      memory.value = this.#describeMemory(size);
      button.input.classList.toggle('primary', !this.#isCurrent(size));
    };
    this.#width.onChange(show);
    this.#height.onChange(show);
    side.onChange((chosen) => chosen !== OTHER_SIDE && this.#ask({ width: chosen, height: chosen }));
    app.simulation.subscribe((state, previous) => {
      if (this.#isCurrent(previous)) return;
      this.#ask(state);
      show();
    });
    // Closing the folder forgets a typed size, or the next Start would resize the board by surprise.
    for (const isInSight of [app.panel.isOpen('Board'), app.panel.showsFolders]) {
      isInSight.onChange(() => this.#ask(app.simulation.state));
    }
  }

  /** The size asked for, or null if the board has it already. Throws if it is bad or past a limit. */
  readNew(): Size | null {
    const size = { width: this.#fields[0].read(), height: this.#fields[1].read() };
    if (this.#isCurrent(size)) return null;
    const refusal = this.#app.device.value.refusalOf(size);
    if (refusal) throw refusal;
    return size;
  }

  /** Resolves to false if the user would rather keep the cells that do not fit. */
  async resize(): Promise<boolean> {
    const size = this.readNew();
    if (!size) return true;
    try {
      return await this.#resizeTo(size);
    } finally {
      this.#ask(this.#app.simulation.state);
    }
  }

  async #resizeTo(size: Size): Promise<boolean> {
    const { simulation, dialogs } = this.#app;
    // A running board could grow into the part that is cut off, between the count and the resize.
    if (size.width < simulation.state.width || size.height < simulation.state.height) simulation.pause();
    const dropped = await simulation.countDropped(size);
    const question = {
      title: `Drop ${formatCount(dropped)} live ${dropped === 1 ? 'cell' : 'cells'}?`,
      message: `A ${formatSize(size)} board keeps the top left of this one. The rest is cut off.`,
      action: 'Resize and drop',
    };
    if (dropped > 0 && !(await dialogs.confirm(question))) return false;
    await simulation.apply({ kind: 'resize', size });
    return true;
  }

  #ask({ width, height }: Size): void {
    this.#width.value = width;
    this.#height.value = height;
    for (const field of this.#fields) field.revert();
  }

  #isCurrent({ width, height }: Size): boolean {
    const { state } = this.#app.simulation;
    return width === state.width && height === state.height;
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
