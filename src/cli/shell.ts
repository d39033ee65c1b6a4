/** Command lines for the user to paste. */
import { basename, delimiter, dirname } from 'node:path';
import { printable } from './terminal.ts';

type Invocation = Pick<NodeJS.Process, 'argv' | 'argv0' | 'env' | 'platform'>;

/** The line that runs this program again with `args`. Whatever they hold, a shell takes each as one word of text. */
export function commandLine(args: readonly string[], invocation: Invocation = process): string {
  const quoteWord = invocation.platform === 'win32' ? quoteForWindows : quoteForUnix;
  return [...programWords(invocation), ...args].map(quoteWord).join(' ');
}

/** The bare name will do only if it is on the user's own PATH, to which npm adds folders while it runs a program. */
function programWords({ argv, argv0, env }: Invocation): string[] {
  const [, script = ''] = argv;
  const isOnPath = !env.npm_command && env.PATH?.split(delimiter).includes(dirname(script));
  return isOnPath ? [basename(script)] : [argv0, script];
}

function quoteForUnix(word: string): string {
  if (/^[\w+,./:@-]+$/.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  // A control character cannot be printed, so it is spelt in bytes, as is what would end the quotation.
  const spell = (mark: string): string =>
    printable(mark) === mark && !"\\'".includes(mark)
      ? mark
      : Buffer.from(mark).toString('hex').replace(/../g, '\\x$&');
  return `$'${[...word].map(spell).join('')}'`;
}

/** Double quotes suit both cmd and PowerShell, but each expands some marks within them. PowerShell's own do not. */
function quoteForWindows(word: string): string {
  if (/^[\w./:\\-]+$/.test(word)) return word;
  return /[$`%!“-„]/.test(word) ? `'${word.replace(/['‘-‛]/g, '$&$&')}'` : `"${word}"`;
}
