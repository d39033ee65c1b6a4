import { Bitmap } from '../core/bitmap.ts';
import type { Engine } from '../core/engine.ts';
import type { Point } from '../core/geometry.ts';
import { CONWAY, isSameRule, type Rule } from '../core/rule.ts';
import { countsThatGiveLife } from '../core/rules/counts.ts';
import { countLivingNeighbours, type Grid, nextState } from '../engines/reference/life.ts';

/** One line of a rule, in words. */
export interface Clause {
  readonly name: string;
  readonly text: string;
}

export interface Explanation {
  readonly isAlive: boolean;
  readonly neighbours: number;
  readonly willLive: boolean;
  /** The whole rule, and the line of it that decides this cell. */
  readonly clauses: readonly Clause[];
  readonly applies: Clause;
}

const UNDERPOPULATION = { name: 'Underpopulation', text: 'A live cell with fewer than 2 live neighbours dies.' };
const SURVIVAL = { name: 'Survival', text: 'A live cell with 2 or 3 lives on.' };
const OVERPOPULATION = { name: 'Overpopulation', text: 'A live cell with more than 3 dies.' };
const BIRTH = { name: 'Birth', text: 'A dead cell with exactly 3 comes to life.' };
const NO_BIRTH = { name: 'No birth', text: 'Any other dead cell stays dead.' };
const DEATH = { name: 'Death', text: 'A live cell that does not survive dies.' };

/** The 3×3 cells round `cell`. On a torus under three cells a side, some of them are one cell seen again. */
export async function readNeighbourhood(engine: Engine, cell: Point): Promise<Bitmap> {
  const width = Math.min(engine.width, 3);
  const height = Math.min(engine.height, 3);
  const distinct = await engine.read({ x: cell.x - 1, y: cell.y - 1, width, height });
  const neighbourhood = new Bitmap(3, 3);
  for (let y = 0; y < 3; y++) {
    for (let x = 0; x < 3; x++) neighbourhood.set(x, y, distinct.get(x % width, y % height));
  }
  return neighbourhood;
}

/** Explains the middle cell of a 3×3 neighbourhood. Its next state comes from the reference engine. */
export function explainCell(neighbourhood: Bitmap, rule: Rule): Explanation {
  const cells = Uint8Array.from({ length: 9 }, (_, at) => Number(neighbourhood.get(at % 3, Math.floor(at / 3))));
  const grid: Grid = { width: 3, height: 3, cells };
  const isAlive = neighbourhood.get(1, 1);
  const neighbours = countLivingNeighbours(grid, 1, 1);
  const willLive = nextState(grid, rule, 1, 1) === 1;

  const isConway = isSameRule(rule, CONWAY);
  const [birth, survival, death] = isConway
    ? [BIRTH, SURVIVAL, neighbours < 2 ? UNDERPOPULATION : OVERPOPULATION]
    : [describeLiving('Birth', rule, false), describeLiving('Survival', rule, true), DEATH];
  const clauses = isConway
    ? [UNDERPOPULATION, SURVIVAL, OVERPOPULATION, BIRTH, NO_BIRTH]
    : [birth, NO_BIRTH, survival, death];
  const applies = isAlive ? (willLive ? survival : death) : willLive ? birth : NO_BIRTH;
  return { isAlive, neighbours, willLive, clauses, applies };
}

function describeLiving(name: string, rule: Rule, isAlive: boolean): Clause {
  const { always, sometimes } = countsThatGiveLife(rule, isAlive);
  const conditions = [];
  if (always.length > 0) conditions.push(`with ${listOf(always)} live neighbours`);
  if (sometimes.length > 0) conditions.push(`with ${listOf(sometimes)} live neighbours in certain arrangements`);
  const [subject, verb] = isAlive ? ['live cell', 'lives on'] : ['dead cell', 'comes to life'];
  const text = conditions.length > 0 ? `A ${subject} ${verb} ${conditions.join(', or ')}.` : `No ${subject} ${verb}.`;
  return { name, text };
}

function listOf(counts: readonly number[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(counts.map(String));
}
