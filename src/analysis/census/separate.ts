/**
 * Splits a group that comes back as a whole into the most parts that each behave alone as they do together.
 *
 * Cells that touch form a piece, which is never split. A live cell thus sees only its own piece, and pieces can need
 * each other in one way only: a dead cell that sees several of them would be born if it saw fewer. So a table needs its
 * block, while two blocks side by side need nothing. Such cells are the only ones that the search has to look at.
 */
import type { Rule } from '../../core/rule.ts';
import { touchingIn } from './grid.ts';
import { AROUND, type Cycle, PLANE_CELLS, type Shape } from './shape.ts';

/** What a dead cell sees in one phase: the part of its neighbourhood that each piece fills. */
type View = ReadonlyMap<number, number>;

/** The entries of `AROUND` that lead to a touching cell. */
type Steps = readonly (readonly [bit: number, step: number])[];

/**
 * The search branches only at a cell that sees three pieces, and is over at once for all that soups yield. This bounds
 * it for a group that was built to have many such cells, whose parts may then be fewer than they could be.
 */
const MOST_BRANCHES = 4096;

/** The first phases of the parts. There may be several ways to get the most parts, and this gives each that it finds. */
export function separations(cycle: Cycle, rule: Rule): Shape[][] {
  const touching = touchingIn(rule);
  const steps: Steps = [...AROUND.entries()].filter(([bit]) => (touching >> bit) & 1);
  const pieces = piecesOf(cycle, steps);
  const views = sharedViews(pieces, steps);
  const [first = new Map<number, number>()] = pieces;
  let best: Shape[][] = [];
  let branches = 0;
  const search = (parts: Sets): void => {
    const choice = joinWhatMustBe(parts, views, rule);
    if (choice) {
      for (const [index, helper] of choice.helpers.entries()) {
        if (index === 0 || branches++ < MOST_BRANCHES) search(parts.copy().join(choice.needy, helper));
      }
      return;
    }
    const shapes = new Map<number, number[]>([...first.values()].map((piece) => [parts.find(piece), []]));
    for (const [cell, piece] of first) shapes.get(parts.find(piece))?.push(cell);
    const most = best[0]?.length ?? 0;
    if (shapes.size > most) best = [];
    if (shapes.size >= most) best.push([...shapes.values()]);
  };
  search(new Sets());
  return best;
}

/** For each phase, the piece that each of its cells is in. */
function piecesOf({ phases, shift }: Cycle, steps: Steps): Map<number, number>[] {
  // What stays in place has the ground that it ever covers, as in Catagolue. Spaceships may share a lane, so there a
  // cell touches only those of its own generation and the next.
  const eventOf = (generation: number, cell: number): number => {
    if (shift === 0) return cell;
    return generation === phases.length ? cell - shift : generation * PLANE_CELLS + cell;
  };
  const lives = new Set(phases.flatMap((phase, generation) => phase.map((cell) => eventOf(generation, cell))));
  const pieces = new Sets();
  for (const [generation, phase] of phases.entries()) {
    for (const cell of phase) {
      for (const [, step] of steps) {
        for (const near of [eventOf(generation, cell + step), eventOf(generation + 1, cell + step)]) {
          if (lives.has(near)) pieces.join(eventOf(generation, cell), near);
        }
      }
    }
  }
  return phases.map(
    (phase, generation) => new Map(phase.map((cell) => [cell, pieces.find(eventOf(generation, cell))])),
  );
}

/** The views that hold more than one piece, each once. */
function sharedViews(pieces: readonly ReadonlyMap<number, number>[], steps: Steps): View[] {
  const shared = new Map<string, View>();
  for (const phase of pieces) {
    const views = new Map<number, Map<number, number>>();
    for (const [cell, piece] of phase) {
      for (const [bit, step] of steps) {
        const view = views.get(cell + step) ?? new Map<number, number>();
        views.set(cell + step, view.set(piece, (view.get(piece) ?? 0) | (1 << bit)));
      }
    }
    for (const view of views.values()) if (view.size > 1) shared.set([...view].join(), view);
  }
  return [...shared.values()];
}

/** A part that would give birth if it were alone, and the others that the cell sees. It needs one of them at least. */
interface Need {
  readonly needy: number;
  readonly helpers: readonly number[];
}

/** Meets every need that leaves no choice, and gives one that does, if there is any. */
function joinWhatMustBe(parts: Sets, views: readonly View[], rule: Rule): Need | null {
  for (;;) {
    const needs = views.flatMap((view) => needAt(view, parts, rule) ?? []);
    const forced = needs.filter(({ helpers }) => helpers.length === 1);
    if (forced.length === 0) return needs[0] ?? null;
    for (const { needy, helpers } of forced) parts.join(needy, helpers[0] ?? needy);
  }
}

function needAt(view: View, parts: Sets, { table }: Rule): Need | null {
  const seen = new Map<number, number>();
  for (const [piece, bits] of view) seen.set(parts.find(piece), (seen.get(parts.find(piece)) ?? 0) | bits);
  for (const [needy, bits] of seen) {
    if (table[bits]) return { needy, helpers: [...seen.keys()].filter((part) => part !== needy) };
  }
  return null;
}

/** Disjoint sets of numbers. Each number is alone until it is joined to another. */
class Sets {
  readonly #parents: Map<number, number>;

  constructor(parents = new Map<number, number>()) {
    this.#parents = parents;
  }

  /** The member that stands for the whole set. */
  find(member: number): number {
    let root = member;
    for (let parent = this.#parents.get(root); parent !== undefined; parent = this.#parents.get(root)) root = parent;
    if (root !== member) this.#parents.set(member, root);
    return root;
  }

  join(a: number, b: number): this {
    const [rootA, rootB] = [this.find(a), this.find(b)];
    if (rootA !== rootB) this.#parents.set(Math.max(rootA, rootB), Math.min(rootA, rootB));
    return this;
  }

  copy(): Sets {
    return new Sets(new Map(this.#parents));
  }
}
