import { InputError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import type { Rule } from '../core/rule.ts';
import { isLifeHistory, parseRuleAndTorus } from '../core/rules/parse.ts';
import { formatCount, quote } from '../core/text.ts';
import { DescriptionBuilder } from './description.ts';
import { lineError, type TextLine } from './io/lines.ts';
import { checkLimit, MAX_RULE_LINES } from './limits.ts';

/**
 * What the state letters of RLE mean: `two` under a rule that we run, `history` under LifeHistory, and `foreign` under
 * a rule that we do not run and that the user has replaced.
 */
export type StateScheme = 'two' | 'history' | 'foreign';

/** All that a file says besides its cells, filled in as it is read. */
export class Metadata {
  readonly description = new DescriptionBuilder();
  readonly warnings: string[] = [];
  /** The user's rule, which replaces the file's. */
  readonly override: Rule | undefined;
  rule: Rule | null = null;
  torus: Size | null = null;
  states: StateScheme = 'two';
  generation = 0;
  #rulesNamed = 0;

  constructor(override?: Rule) {
    this.override = override;
  }

  setRule(text: string, line?: number): void {
    checkLimit(++this.#rulesNamed, MAX_RULE_LINES, 'lines that name a rule');
    this.states = isLifeHistory(text) ? 'history' : 'two';
    try {
      ({ rule: this.rule, torus: this.torus } = parseRuleAndTorus(text));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!this.override) {
        if (line !== undefined) error.message = lineError(line, error.message).message;
        throw error;
      }
      this.warnings.push(`The file's own rule, ${quote(text)}, was replaced by ${this.override.name}.`);
      const [ruleText = '', suffix = ''] = text.split(':');
      if (this.states === 'two' && !tryRule(ruleText)) this.states = 'foreign';
      this.torus = tryRule(`${this.override.name}:${suffix}`)?.torus ?? null;
    }
  }

  setGeneration(text: string, line: number): void {
    // Golly writes large numbers with commas.
    const generation = /^\+?\d[\d,]*$/.test(text) ? Number(text.replaceAll(',', '')) : Number.NaN;
    if (!Number.isSafeInteger(generation)) {
      const most = formatCount(Number.MAX_SAFE_INTEGER);
      throw lineError(line, `the generation must be a whole number from 0 to ${most}, not ${quote(text)}.`);
    }
    this.generation = generation;
  }

  warnAboutNextPattern(line: number): void {
    this.warnings.push(`Only the first pattern was read. Another starts on line ${line}.`);
  }

  /** Takes in a line that starts with `#`, in any format. `#R` with two numbers and `#P` give places, not rules. */
  addHashLine({ text, number }: Pick<TextLine, 'text' | 'number'>): void {
    const { letter, rest } = splitHashLine(text);
    if (letter === 'N') this.description.set('name', rest);
    else if (letter === 'O') this.description.set('author', rest);
    else if (letter === 'D') this.description.addLabelled(rest);
    else if (letter === 'R' && rest && !/^[+-]?\d+\s+[+-]?\d+$/.test(rest)) this.setRule(rest, number);
    else if (letter !== 'R' && letter !== 'P') this.description.addComment(letter === 'C' ? rest : text.slice(1));
  }
}

/** `#N Glider` has the letter N. `#Nice one` has none. */
export function splitHashLine(text: string): { letter: string; rest: string } {
  const letter = /^#([a-z])(?![a-z])/i.exec(text)?.[1]?.toUpperCase() ?? '';
  return { letter, rest: text.slice(1 + letter.length).trim() };
}

function tryRule(text: string): { torus: Size | null } | null {
  try {
    return parseRuleAndTorus(text);
  } catch {
    return null;
  }
}
