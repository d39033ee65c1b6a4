import type { Observable } from '../../../core/observable.ts';
import './minimap.css';
import { type Size, wrap } from '../../../core/geometry.ts';
import { formatCount } from '../../../core/text.ts';
import { Camera } from '../../../view/camera.ts';
import { paletteOf } from '../../../view/display.ts';
import { pointIn, preventFling } from '../../../view/navigation.ts';
import { ARROWS } from '../../../view/steering.ts';
import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import { refresher } from '../../refresher.ts';
import { markCells, markFlagged, markView } from './marker.ts';

/** The longer side, in CSS pixels: at most this, and at most this share of the window's shorter side. */
const LONGEST_SIDE = 168;
const WINDOW_SHARE = 0.26;
/** A very thin board repeats to fill this much, so that there is something to press. */
const SHORTEST_SIDE = 28;
const REST_BETWEEN_PICTURES_MS = 250;
/** How much of the board an arrow key crosses. */
const KEY_STEP = 1 / 16;

/** The whole board in small, with a frame round the part in view. Pressing or dragging on it goes there. */
export function install(app: App): void {
  const isWanted = app.settings.flag('minimap', true);
  app.panel.section('View').checkbox({ label: 'Minimap', hint: 'Shown unless every cell is in view', value: isWanted });
  app.layout.dock('cards', new Minimap(app, isWanted).element, 0);
}

class Minimap {
  readonly element: HTMLElement;
  readonly #app: App;
  readonly #picture = element('canvas');
  readonly #marker = element('canvas');
  readonly #repaint: () => void;
  #map: Camera;
  readonly #isWanted: Observable<boolean>;

  constructor(app: App, isWanted: Observable<boolean>) {
    const { viewer } = app;
    this.#app = app;
    this.#isWanted = isWanted;
    this.#repaint = refresher(app.notices, () => this.#paint());
    this.#map = mapCamera(viewer.camera.value);
    const name = 'Minimap: press it, or use the arrow keys, to move across the board';
    const attributes = { class: 'minimap card', role: 'application', tabindex: '0', 'aria-label': name };
    this.element = element('div', attributes, this.#picture, this.#marker);

    viewer.camera.onChange(() => this.#followCamera());
    viewer.display.onChange(() => this.#followCamera());
    app.flaggedAreas.onChange(() => this.#followCamera());
    app.markedCells.onChange(() => this.#followCamera());
    isWanted.watch(() => this.#followCamera());
    viewer.renderer.watch((renderer) => renderer.onChange(this.#repaint));
    this.element.addEventListener('touchmove', preventFling, { passive: false });
    this.element.addEventListener('pointerdown', (event) => this.#onPointer(event));
    this.element.addEventListener('pointermove', (event) => this.#onPointer(event));
    this.element.addEventListener('keydown', (event) => this.#onKeyDown(event));
  }

  #followCamera(): void {
    const { camera } = this.#app.viewer;
    const wasHidden = this.element.hidden;
    // With every cell in view the minimap adds nothing, and would cover cells that someone may want to click.
    this.element.hidden = !this.#isWanted.value || (camera.value.boardShare <= 1 && camera.value.cellSize >= 1);
    if (this.element.hidden) return;
    const before = this.#map;
    this.#map = mapCamera(camera.value);
    this.element.style.width = `${this.#map.viewport.width}px`;
    this.element.style.height = `${this.#map.viewport.height}px`;
    const theme = paletteOf(this.#app.viewer.display.value);
    markView(this.#marker, this.#map, camera.value, theme);
    markFlagged(this.#marker, this.#map, this.#app.flaggedAreas.value);
    markCells(this.#marker, this.#map, this.#app.markedCells.value, theme);
    if (wasHidden || this.#map.scale !== before.scale) this.#repaint();
  }

  async #paint(): Promise<void> {
    if (this.element.hidden) return;
    const { renderer, display } = this.#app.viewer;
    const coloring = display.value.coloring === 'activity' ? 'activity' : 'plain';
    const image = await renderer.value.picture(this.#map, { coloring, showsGrid: false, showsSeam: false });
    if (image) {
      Object.assign(this.#picture, { width: image.width, height: image.height });
      this.#picture.getContext('2d')?.putImageData(image, 0, 0);
    }
    await new Promise((resolve) => setTimeout(resolve, REST_BETWEEN_PICTURES_MS));
  }

  #onPointer(event: PointerEvent): void {
    if (event.type === 'pointerdown' && event.button === 0) this.element.setPointerCapture(event.pointerId);
    if (!this.element.hasPointerCapture(event.pointerId)) return;
    this.#app.viewer.centreOn(this.#map.cellAt(pointIn(this.#picture, event)));
  }

  #onKeyDown(event: KeyboardEvent): void {
    const direction = ARROWS[event.key];
    // A minimap that has the focus only from a click leaves the arrows to the board.
    if (!direction || event.shiftKey || event.altKey || !this.element.matches(':focus-visible')) return;
    event.preventDefault();
    const { viewer, layout } = this.#app;
    const { board } = viewer.camera.value;
    const here = viewer.camera.value.cellAt(viewer.middle);
    const x = wrap(here.x + direction.x * Math.ceil(board.width * KEY_STEP), board.width);
    const y = wrap(here.y + direction.y * Math.ceil(board.height * KEY_STEP), board.height);
    viewer.centreOn({ x, y });
    layout.announce(`At x ${formatCount(x)}, y ${formatCount(y)}`);
  }
}

/** A camera whose viewport the board fills. */
function mapCamera({ board, viewport }: Camera): Camera {
  const { pixelRatio } = viewport;
  const side = Math.min(LONGEST_SIDE, WINDOW_SHARE * Math.min(viewport.width, viewport.height));
  const { cellSize, pose } = new Camera(board, { width: side, height: side, pixelRatio });
  const extent = (cells: number): number => Math.max(Math.round(cells * cellSize), SHORTEST_SIDE);
  const size: Size = { width: extent(board.width), height: extent(board.height) };
  return new Camera(board, { ...size, pixelRatio }, pose);
}
