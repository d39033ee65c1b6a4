/** Comment lines, which start with `#` or `!` in any format. Most only describe the pattern, but some would change it. */
import { commentAsWritten, lineError, type TextLine } from './io/lines.ts';
import { JUDGED_LENGTH, pairIn } from './line-kinds.ts';
import type { Metadata } from './metadata.ts';
import { findRule } from './rule-line.ts';

export type Line = Omit<TextLine, 'offset'>;

/** Xlife's `#I` puts in another file, or with `:` a block of this one, perhaps at a place. */
export const INCLUDE = /^#I\s+(?:\S+(?:\s+[+-]?\d+){2,}|\S*:\w+|\S+\.[a-z]\w*)$/;
/** LifeViewer's scripts stand between `[[` and `]]`, and may run over several lines. */
const SCRIPT_WORD = /\[\[|\]\]|"[^"]*"|\b(?:PASTE|RANDOMI[SZ]E)\b/gi;

/** Below the cells, a rule may be that of the next pattern, so it is only warned of. */
export type Position = 'above' | 'below';

export function readComment(line: Line, metadata: Metadata, position: Position): void {
  const { description } = metadata;
  const { letter } = splitHashLine(line.text);
  // One blank after the mark only sets the comment off from it.
  const after = (markLength: number): string =>
    commentAsWritten(line)
      .slice(markLength)
      .replace(/^[ \t\u00a0]/, '');

  if (INCLUDE.test(line.text)) {
    if (/^#I\s+:/.test(line.text))
      throw lineError(line.number, 'the pattern is put together from Xlife includes ("#I"), which are not read.');
    metadata.doubt(line, 'it is an Xlife include, and the cells of that file were not added');
  }
  watchForScript(line, metadata);
  if (letter === 'N') description.set('name', after(2));
  else if (letter === 'O') description.set('author', after(2));
  else if (letter === 'R') {
    const rule = ruleOfHashLine(line.text);
    if (rule) metadata.setRule(rule, line.number);
  } else if (letter !== 'P' && !readRuleComment(line, metadata, position)) {
    if (letter === 'D') description.addLabelled(after(2));
    else if (line.text.startsWith('!')) description.addLabelled(after(1));
    else description.addComment(after(letter === 'C' ? 2 : 1));
  }
}

/** `#N Glider` has the letter N. `#Nice one` has none. */
export function splitHashLine(text: string): { letter: string; rest: string } {
  const letter = /^#([a-z])(?!\p{L})/iu.exec(text)?.[1]?.toUpperCase() ?? '';
  return { letter, rest: text.slice(1 + letter.length).trim() };
}

/** The rule on a `#R` line. With two numbers that line gives a place, as `#P` does. */
export function ruleOfHashLine(text: string): string | undefined {
  const { letter, rest } = splitHashLine(text);
  return letter === 'R' && rest && !pairIn(rest) ? rest : undefined;
}

/**
 * Gives true if the comment set the rule. `#C`, `#D` and `! ` never do: Golly ignores them, and they are how we write
 * a description, whatever it says.
 */
function readRuleComment({ text, number }: Line, metadata: Metadata, position: Position): boolean {
  const { letter, rest } = splitHashLine(text.slice(0, JUDGED_LENGTH));
  const rule = /^(?:rule|b|surviv)/i.test(rest) ? findRule(rest) : null;
  if (!rule || rule.kind === 'mentioned') return false;
  if (rule.kind === 'stated' && position === 'above' && !letter && !/^!\s/.test(text)) {
    metadata.setRule(rule.text, number);
    return true;
  }
  metadata.mentionRule({ text: rule.text, line: number, isPassing: true });
  return false;
}

export function watchForScript(line: Line, metadata: Metadata): void {
  if (!metadata.isInScript && !line.text.includes('[[')) return;
  for (const [word] of line.text.matchAll(SCRIPT_WORD)) {
    if (word === '[[' || word === ']]') metadata.isInScript = word === '[[';
    else if (metadata.isInScript && !word.startsWith('"')) {
      metadata.doubt(line, `its LifeViewer script adds cells with ${word.toUpperCase()}, and scripts are not run`);
      metadata.isInScript = line.text.lastIndexOf('[[') >= line.text.lastIndexOf(']]');
      return;
    }
  }
}
