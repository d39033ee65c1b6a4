/** The suffix with which Golly names a bounded grid, such as `:T30,20`. */
import { checkWholeNumber } from '../checks.ts';
import { InputError, UnsupportedRuleError } from '../errors.ts';
import type { Size } from '../geometry.ts';
import type { Rule } from '../rule.ts';
import { quote } from '../text.ts';

/** Golly's own limit. */
const LONGEST_NAMED_SIDE = 2_000_000_000;

const OTHER_SURFACES: Readonly<Record<string, string>> = {
  P: 'a walled plane',
  K: 'a Klein bottle',
  C: 'a cross-surface',
  S: 'a sphere',
};

/** Takes what follows the colon, without blanks. Gives null for the endless plane, which names no size. */
export function parseSurface(suffix: string, rule: Rule): Size | null {
  const refuse = (surface: string): never => {
    const message = `${quote(`:${suffix}`)} is ${surface}, and Torus Life runs only on a plain torus.`;
    throw new UnsupportedRuleError(message, rule.name);
  };
  const match = /^([TPKCS])(\d+)\*?([+-]\d+)?(?:,(\d+)\*?([+-]\d+)?)?$/.exec(suffix.toUpperCase());
  if (!match) throw new InputError(`${quote(`:${suffix}`)} is not a surface. A torus is written like ":T30,20".`);

  const [, kind = '', widthText, shiftAcross = 0, heightText = widthText, shiftDown = 0] = match;
  const size = { width: Number(widthText), height: Number(heightText) };
  if (size.width === 0 && size.height === 0) return null;
  const other = OTHER_SURFACES[kind];
  if (other) refuse(other);
  if (suffix.includes('*')) refuse('a twisted surface');
  if (size.width === 0 || size.height === 0) refuse('an endless tube');
  if (Number(shiftAcross) !== 0 || Number(shiftDown) !== 0) refuse('a shifted torus');
  checkWholeNumber("The torus's width", size.width, 1, LONGEST_NAMED_SIDE);
  checkWholeNumber("The torus's height", size.height, 1, LONGEST_NAMED_SIDE);
  return size;
}

export function spellRuleOnTorus(rule: Rule, torus: Size): string {
  return `${rule.name}:T${torus.width},${torus.height}`;
}
