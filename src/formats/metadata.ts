import { InputError, UnsupportedRuleError } from '../core/errors.ts';
import { isSameSize, type Point, type Size } from '../core/geometry.ts';
import { CONWAY, isSameRule, type Rule } from '../core/rule.ts';
import { parseRuleOfFile, type RuleAndTorus, withoutHistory } from '../core/rules/parse.ts';
import { formatCount, formatSize, quote } from '../core/text.ts';
import { DescriptionBuilder } from './description.ts';
import { lineError } from './io/lines.ts';
import { checkLimit, MAX_RULE_LINES } from './limits.ts';
import type { Bookmark } from './pattern.ts';
import { gollyRect } from './pattern.ts';

/**
 * What the state letters of RLE mean: `two` under a rule that we run, `history` under such a rule with markings, and
 * `foreign` where only the first state is alive, as under a rule that we do not run and that the user has replaced.
 */
export type StateScheme = 'two' | 'history' | 'foreign';

/** So many doubtful lines are named, and the rest are counted. */
const MOST_DOUBTS = 5;

interface RuleMention {
  readonly text: string;
  readonly line: number;
  /** A passing mention is no cause for doubt in a file that states its rule. */
  readonly isPassing: boolean;
}

/** All that a file says besides its cells, filled in as it is read. */
export class Metadata {
  readonly description = new DescriptionBuilder();
  /** The user's rule, which replaces the file's. */
  readonly override: Rule | undefined;
  rule: Rule | null = null;
  torus: Size | null = null;
  states: StateScheme = 'two';
  generation = 0;
  bookmarks: readonly Bookmark[] | null = null;
  /** Whether the comments so far have opened a LifeViewer script and not closed it. */
  isInScript = false;
  readonly #warnings: string[] = [];
  readonly #mentions: RuleMention[] = [];
  #rulesNamed = 0;
  #doubts = 0;
  #lastDoubted = '';

  constructor(override?: Rule) {
    this.override = override;
  }

  /** Of several rules the last one holds, as in Golly. */
  setRule(text: string, line?: number): void {
    checkLimit(++this.#rulesNamed, MAX_RULE_LINES, 'lines that name a rule');
    if (line !== undefined) this.mentionRule({ text, line, isPassing: false });
    const unmarked = withoutHistory(text);
    this.states = unmarked ? 'history' : 'two';
    try {
      ({ rule: this.rule, torus: this.torus } = parseRuleOfFile(text));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [ruleText = '', suffix = ''] = text.split(':');
      this.#replaceRule(text, error, line);
      if (!tryRule(ruleText)) this.states = 'foreign';
      this.torus = tryRule(`${CONWAY.name}:${suffix}`)?.torus ?? null;
    }
  }

  /** For a file that names the kind of its rule, when that kind does not run here. */
  setOtherFamily(name: string, problem: string, line: number): void {
    this.#replaceRule(name, new UnsupportedRuleError(problem), line);
  }

  /** Notes a rule that the file speaks of. If the board ends up under another, that gives a warning. */
  mentionRule(mention: RuleMention): void {
    if (this.#mentions.length < MAX_RULE_LINES) this.#mentions.push(mention);
  }

  /** For a file that is a whole board. Gives the board's top left in Golly's coordinates. */
  setArraySize({ width, height }: Size): Point {
    const named = this.torus;
    this.torus = { width, height };
    if (named && !isSameSize(named, this.torus)) {
      this.warn(`The rule names a ${formatSize(named)} torus, but the cells make it ${formatSize(this.torus)}.`);
    }
    return gollyRect(this.torus);
  }

  setGeneration(text: string, line?: number): void {
    // Golly writes large numbers with commas.
    const generation = /^\+?\d[\d,]*$/.test(text) ? Number(text.replaceAll(',', '')) : Number.NaN;
    if (!Number.isSafeInteger(generation)) {
      const most = formatCount(Number.MAX_SAFE_INTEGER);
      const problem = `generation must be a whole number from 0 to ${most}, not ${quote(text)}.`;
      throw line === undefined ? new InputError(`The ${problem}`) : lineError(line, `the ${problem}`);
    }
    this.generation = generation;
  }

  warn(warning: string): void {
    this.#warnings.push(warning);
  }

  /** Warns of a line, or a field of JSON, that may have been meant otherwise than it was read. */
  doubt({ number, text }: { readonly number?: number; readonly text: string }, doubt: string): void {
    const subject = number === undefined ? `the field ${quote(text)}` : `line ${number}${text && `, ${quote(text)}`}`;
    if (subject === this.#lastDoubted) return;
    this.#lastDoubted = subject;
    if (++this.#doubts <= MOST_DOUBTS) this.warn(`Check ${subject}: ${doubt}.`);
  }

  warnAboutNextPattern(line?: number): void {
    this.warn(`Only the first pattern was read. Another ${line ? `starts on line ${line}` : 'may follow it'}.`);
  }

  /** Call it once, when the whole file has been read. */
  finishWarnings(): string[] {
    const rule = this.rule ?? CONWAY;
    for (const { text, line, isPassing } of this.override ? [] : this.#mentions) {
      const mentioned = tryRule(text)?.rule;
      if ((isPassing && this.rule) || (mentioned && isSameRule(mentioned, rule))) continue;
      this.doubt({ number: line, text }, `it could be the rule, but the pattern opened under ${rule.name}`);
    }
    const unnamed = this.#doubts - MOST_DOUBTS;
    if (unnamed > 0) this.warn(`Doubtful lines besides these: ${formatCount(unnamed)}.`);
    return this.#warnings;
  }

  /** A rule that does not run refuses the file, unless the user has given another. */
  #replaceRule(text: string, refusal: InputError, line?: number): void {
    if (!this.override) {
      if (line !== undefined) refusal.message = lineError(line, refusal.message).message;
      throw refusal;
    }
    this.warn(`The file's own rule, ${quote(text)}, was replaced by ${this.override.name}.`);
  }
}

function tryRule(text: string): RuleAndTorus | null {
  try {
    return parseRuleOfFile(text);
  } catch {
    return null;
  }
}
