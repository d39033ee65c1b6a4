import { TorusLifeError } from '../../core/errors.ts';
import { Breather } from '../../core/task.ts';
import { formatCount, formatSize } from '../../core/text.ts';
import type { Pattern } from '../../formats/pattern.ts';
import { EXIT_CODES, messageAbout } from '../failure.ts';
import { inputName, readInput } from '../files/input.ts';
import { print, printJson, printTable, report } from '../terminal.ts';

/** A file that cannot be read does not stop the others. */
export async function info(files: readonly string[], { json }: { readonly json?: boolean }): Promise<void> {
  const breather = new Breather();
  for (const [index, file] of files.entries()) {
    await breather.breathe();
    try {
      const pattern = await readInput(file);
      if (!json && index > 0) print('');
      if (json) printJson(toJson(file, pattern));
      else describe(file, pattern);
    } catch (error) {
      if (!(error instanceof TorusLifeError)) throw error;
      if (json) printJson({ file, error: error.message });
      else report('error', messageAbout(inputName(file), error));
      process.exitCode = EXIT_CODES.badInput;
    }
  }
}

/** Scripts depend on these fields. */
function toJson(file: string, pattern: Pattern): object {
  const { format, rule, bounds, population, torus, warnings, generation, description } = pattern;
  return {
    file,
    format,
    rule: rule.name,
    width: bounds.width,
    height: bounds.height,
    population,
    torus: torus && { width: torus.width, height: torus.height },
    warnings,
    generation,
    name: description.name ?? null,
    author: description.author ?? null,
    comments: description.comments,
  };
}

function describe(file: string, pattern: Pattern): void {
  const { description } = pattern;
  printTable({
    File: file,
    Name: description.name,
    Author: description.author,
    Format: pattern.format,
    Rule: pattern.rule.name,
    Size: formatSize(pattern.bounds),
    Population: formatCount(pattern.population),
    Torus: pattern.torus && formatSize(pattern.torus),
    Generation: pattern.generation > 0 ? formatCount(pattern.generation) : null,
  });
  for (const comment of description.comments) print(`# ${comment.replaceAll('\t', '    ')}`);
  for (const warning of pattern.warnings) report('warning', `${inputName(file)}: ${warning}`);
}
