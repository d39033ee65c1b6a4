import type { BoardSetup, Engine } from '../../core/engine.ts';
import { grow, type Point, type Rect, type Size, translate, wrap } from '../../core/geometry.ts';
import { isSameRule, type Rule } from '../../core/rule.ts';
import type { Specimen } from '../census/objects.ts';
import { AROUND, boxOf, type Cycle, cycleOf, heldInPlace, isCycleIn, pointOf, shapeOf } from '../census/shape.ts';

/** Where a spaceship is at any generation, earlier or later, provided that nothing is in its way. */
export class Track {
  readonly ship: Specimen;
  readonly #board: Size;
  readonly #rule: Rule;
  /** When the ship was as `ship` has it. */
  readonly #seenAt: number;
  /** One period from then on, measured from the corner of its box. */
  readonly #cycle: Cycle;
  /** Round all the phases, held in place. */
  readonly #hull: Rect;

  /** `board` is the one on which the ship was seen. */
  constructor(ship: Specimen, { width, height, rule, generation }: Required<BoardSetup>) {
    this.ship = ship;
    this.#board = { width, height };
    this.#rule = rule;
    this.#seenAt = generation;
    this.#cycle = cycleOf(shapeOf(ship.cells), rule);
    this.#hull = boxOf(heldInPlace(this.#cycle).flat());
  }

  /** A box round the ship. It keeps its size and glides evenly, by fractions of a cell, where the ship's own would jerk. */
  hullAt(generation: number): Rect {
    const { corner, phase } = this.#stageAt(generation);
    const { x: dx, y: dy } = this.ship.displacement;
    const share = phase / this.ship.kind.period;
    return translate(this.#hull, corner.x + share * dx, corner.y + share * dy);
  }

  hasCell(cell: Point, generation: number): boolean {
    const { corner, phase } = this.#stageAt(generation);
    const { width, height } = this.#board;
    return (this.#cycle.phases[phase] ?? [])
      .map(pointOf)
      .some(({ x, y }) => wrap(corner.x + x - cell.x, width) === 0 && wrap(corner.y + y - cell.y, height) === 0);
  }

  /**
   * Whether the board has the ship where it should be, whole, with nothing touching it, and under a rule in which it
   * flies. It reads only those cells.
   */
  async isOn(engine: Pick<Engine, 'generation' | 'rule' | 'read'>): Promise<boolean> {
    if (!isSameRule(engine.rule, this.#rule) && !isCycleIn(engine.rule, this.#cycle)) return false;
    const { corner, phase } = this.#stageAt(engine.generation);
    const shape = new Set(this.#cycle.phases[phase]);
    const box = grow(boxOf([...shape].map(pointOf)), 1);
    const size = { width: Math.min(box.width, this.#board.width), height: Math.min(box.height, this.#board.height) };
    const cells = await engine.read({ x: corner.x + box.x, y: corner.y + box.y, ...size });
    const isAsExpected = (cell: number): boolean => {
      const { x, y } = pointOf(cell);
      return cells.get(wrap(x - box.x, size.width), wrap(y - box.y, size.height)) === shape.has(cell);
    };
    return [...shape].every((cell) => AROUND.every((step) => isAsExpected(cell + step)));
  }

  /** Which phase the ship is in, and where on the board the corner of its box was when that period began. */
  #stageAt(generation: number): { corner: Point; phase: number } {
    const { box, displacement, kind } = this.ship;
    const { width, height } = this.#board;
    const phase = wrap(generation - this.#seenAt, kind.period);
    // No ship moves more than a cell a generation, so these products are exact.
    const periods = (generation - this.#seenAt - phase) / kind.period;
    const x = wrap(box.x + ((periods * displacement.x) % width), width);
    const y = wrap(box.y + ((periods * displacement.y) % height), height);
    return { corner: { x, y }, phase };
  }
}
