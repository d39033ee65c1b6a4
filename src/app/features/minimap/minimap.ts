import './minimap.css';
import { type Point, type Size, wrap } from '../../../core/geometry.ts';
import { formatCount } from '../../../core/text.ts';
import { Camera } from '../../../view/camera.ts';
import type { App } from '../../app.ts';
import { element, preventFlings } from '../../dom.ts';
import { markView } from './marker.ts';

/** The longer side, in CSS pixels: at most this, and at most this share of the window's shorter side. */
const LONGEST_SIDE = 168;
const WINDOW_SHARE = 0.26;
/** A very thin board repeats to fill this much, so that there is something to press. */
const SHORTEST_SIDE = 28;
const REST_BETWEEN_PICTURES_MS = 250;
/** How much of the board an arrow key crosses. */
const KEY_STEP = 1 / 16;
const KEY_DIRECTIONS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The whole board in small, with a frame round the part in view. Pressing or dragging on it goes there. */
export class Minimap {
  readonly element: HTMLElement;
  readonly #app: App;
  readonly #picture = element('canvas');
  readonly #marker = element('canvas');
  #map: Camera;
  #isWanted = false;
  #isStale = false;
  #isPainting = false;

  constructor(app: App) {
    const { stage } = app;
    this.#app = app;
    this.#map = mapCamera(stage.camera.value);
    const name = 'Minimap: press it, or use the arrow keys, to move across the board';
    const attributes = { class: 'minimap card', role: 'application', tabindex: '0', 'aria-label': name };
    this.element = element('div', attributes, this.#picture, this.#marker);

    stage.camera.onChange(() => this.#followCamera());
    stage.theme.onChange(() => this.#followCamera());
    stage.view.watch((view) => view.onChange(() => this.#repaint()));
    preventFlings(this.element);
    this.element.addEventListener('pointerdown', (event) => this.#onPointer(event));
    this.element.addEventListener('pointermove', (event) => this.#onPointer(event));
    this.element.addEventListener('keydown', (event) => this.#onKeyDown(event));
  }

  setWanted(isWanted: boolean): void {
    this.#isWanted = isWanted;
    this.#followCamera();
  }

  #followCamera(): void {
    const { camera, theme } = this.#app.stage;
    const wasHidden = this.element.hidden;
    // With every cell in view it would say nothing, and cover cells that someone may want to click.
    this.element.hidden = !this.#isWanted || (camera.value.boardShare <= 1 && camera.value.cellSize >= 1);
    if (this.element.hidden) return;
    const before = this.#map;
    this.#map = mapCamera(camera.value);
    this.element.style.width = `${this.#map.viewport.width}px`;
    this.element.style.height = `${this.#map.viewport.height}px`;
    markView(this.#marker, this.#map, camera.value, theme.value);
    if (wasHidden || this.#map.scale !== before.scale) this.#repaint();
  }

  #repaint(): void {
    this.#isStale = true;
    if (!this.#isPainting) void this.#app.notices.attempt(() => this.#paintUntilFresh());
  }

  async #paintUntilFresh(): Promise<void> {
    this.#isPainting = true;
    try {
      while (this.#isStale && !this.element.hidden) {
        this.#isStale = false;
        const view = this.#app.stage.view.value;
        const coloring = this.#app.stage.display.coloring === 'activity' ? 'activity' : 'plain';
        const image = await view.picture(this.#map, { coloring, showsGrid: false, showsSeam: false });
        if (image) {
          Object.assign(this.#picture, { width: image.width, height: image.height });
          this.#picture.getContext('2d')?.putImageData(image, 0, 0);
        }
        await new Promise((resolve) => setTimeout(resolve, REST_BETWEEN_PICTURES_MS));
      }
    } finally {
      this.#isPainting = false;
    }
  }

  #onPointer(event: PointerEvent): void {
    if (event.type === 'pointerdown' && event.button === 0) this.element.setPointerCapture(event.pointerId);
    if (!this.element.hasPointerCapture(event.pointerId)) return;
    const { left, top } = this.#picture.getBoundingClientRect();
    this.#app.stage.centreOn(this.#map.cellAt({ x: event.clientX - left, y: event.clientY - top }));
  }

  #onKeyDown(event: KeyboardEvent): void {
    const direction = KEY_DIRECTIONS[event.key];
    // After a click the arrows stay the board's, as they were.
    if (!direction || event.shiftKey || event.altKey || !this.element.matches(':focus-visible')) return;
    event.preventDefault();
    const { stage, layout } = this.#app;
    const { board } = stage.camera.value;
    const here = stage.camera.value.cellAt(stage.middle);
    const x = wrap(here.x + direction.x * Math.ceil(board.width * KEY_STEP), board.width);
    const y = wrap(here.y + direction.y * Math.ceil(board.height * KEY_STEP), board.height);
    stage.centreOn({ x, y });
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
