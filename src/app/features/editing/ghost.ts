import { type Rect, wrap } from '../../../core/geometry.ts';
import { Observable } from '../../../core/observable.ts';
import { formatSize } from '../../../core/text.ts';
import type { Theme } from '../../../core/themes.ts';
import type { Camera } from '../../../view/camera.ts';
import type { App } from '../../app.ts';
import type { Tool } from '../../input/tool.ts';
import type { Clip, Turn } from './clip.ts';
import { GhostPicture } from './ghost-picture.ts';

export const PASTE_MODES = ['or', 'xor', 'copy'] as const;
export type PasteMode = (typeof PASTE_MODES)[number];

const MISFIT = 'paste-misfit';

/** What is being pasted. It floats over the cell pointed at, as the tool in hand, until it is placed or dropped. */
export class Ghost {
  readonly clip = new Observable<Clip | null>(null);
  readonly mode: Observable<PasteMode>;

  readonly #app: App;
  readonly #tool: Tool = {
    cursor: 'copy',
    hint: { mouse: 'Click to place the pattern', touch: 'Drag it, then press Place' },
    worksFromAfar: true,
    // A finger has no hover and hides what it touches, so a tap only moves the ghost; the Place button sets it down.
    click: (_cell, pointerType) => pointerType !== 'touch' && this.place(),
    // The ghost follows the pointer anyway. A drag just must not pan.
    drag: () => ({ move: (): void => {} }),
  };
  #toolBefore: Tool;
  #picture: GhostPicture | null = null;
  #whileFloating: (() => void)[] = [];

  constructor(app: App) {
    this.#app = app;
    this.#toolBefore = app.tools.current.value;
    this.mode = app.settings.choice('paste-mode', 'or', PASTE_MODES);
    this.mode.onChange(() => app.viewer.overlay.redraw());
  }

  lift(clip: Clip): void {
    const { tools, viewer, escapeStack } = this.#app;
    const { pointing } = viewer;
    this.drop();
    this.#toolBefore = tools.current.value;
    tools.current.value = this.#tool;
    viewer.showsTorus.value = false;
    this.#whileFloating = [
      viewer.overlay.add((...onto) => this.#paint(...onto)),
      pointing.cell.watch(() => {
        pointing.ensureCell();
        viewer.overlay.redraw();
      }),
      tools.current.onChange(() => this.drop()),
      escapeStack.push(() => this.drop()),
    ];
    this.clip.value = clip;
    this.#checkFit(clip);
  }

  drop(): void {
    const { tools, notices } = this.#app;
    for (const undo of this.#whileFloating.splice(0)) undo();
    if (tools.current.value === this.#tool) tools.current.value = this.#toolBefore;
    notices.dismiss(MISFIT);
    this.#picture = null;
    this.clip.value = null;
  }

  turn(turn: Turn): void {
    if (!this.clip.value) return;
    this.clip.value = this.clip.value.turned(turn);
    this.#checkFit(this.clip.value);
    this.#app.viewer.overlay.redraw();
  }

  async place(): Promise<void> {
    const clip = this.clip.value;
    if (!clip || !this.#checkFit(clip)) return;
    const region = this.#regionOf(clip);
    const mode = this.mode.value;
    this.drop();
    await this.#app.simulation.apply(
      {
        kind: 'stamp',
        patches: { [Symbol.iterator]: () => clip.patches(region) },
        mode: mode === 'xor' ? 'xor' : 'or',
        clearFirst: mode === 'copy' ? region : undefined,
      },
      { label: 'Paste' },
    );
  }

  #regionOf({ width, height }: Clip): Rect {
    const board = this.#app.simulation.state;
    const centre = this.#app.viewer.pointing.ensureCell();
    const x = wrap(centre.x - Math.floor(width / 2), board.width);
    const y = wrap(centre.y - Math.floor(height / 2), board.height);
    return { x, y, width, height };
  }

  /** Nothing is clipped or folded onto itself: a clip that is too large is offered a larger board. */
  #checkFit(clip: Clip): boolean {
    const { simulation, notices } = this.#app;
    const board = simulation.state;
    notices.dismiss(MISFIT);
    if (clip.width <= board.width && clip.height <= board.height) return true;
    const roomFor = (length: number, side: number): number =>
      length <= side ? side : 2 ** Math.ceil(Math.log2(length));
    const size = { width: roomFor(clip.width, board.width), height: roomFor(clip.height, board.height) };
    notices.show(`The pattern is ${formatSize(clip)}, and does not fit the ${formatSize(board)} board.`, {
      kind: 'warning',
      topic: MISFIT,
      actions: [{ label: `Enlarge to ${formatSize(size)}`, run: () => simulation.apply({ kind: 'resize', size }) }],
    });
    return false;
  }

  #paint(context: CanvasRenderingContext2D, camera: Camera, theme: Theme): void {
    const clip = this.clip.value;
    if (!clip) return;
    if (this.#picture?.clip !== clip || this.#picture.theme !== theme) this.#picture = new GhostPicture(clip, theme);
    this.#picture.paint(context, camera, this.#regionOf(clip), this.mode.value === 'copy');
  }
}
