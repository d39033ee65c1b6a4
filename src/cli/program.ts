import { Command, Option } from 'commander';
import { DEFAULT_BENCHMARK_SIZE } from '../bench/method.ts';
import { DEFAULT_MEMORY_LIMIT } from '../core/checks.ts';
import { InputError } from '../core/errors.ts';
import { parseShare, parseSize, parseWholeNumber } from '../core/numbers.ts';
import { parseRuleAndTorus } from '../core/rules/parse.ts';
import { MAX_SEED } from '../core/soup.ts';
import { formatBytes } from '../core/text.ts';
import { parseThemeId, THEME_IDS } from '../core/themes.ts';
import { MAX_THREADS } from '../engines/cpu/options.ts';
import { DEFAULT_HASHLIFE_MEMORY } from '../engines/hashlife/options.ts';
import { DEFAULT_DELAY } from '../formats/pictures/plan.ts';
import { bench } from './commands/bench.ts';
import { census } from './commands/census.ts';
import { compare } from './commands/compare.ts';
import { info } from './commands/info.ts';
import { run } from './commands/run.ts';
import { DEFAULT_PORT, serve } from './commands/serve.ts';
import { sweep } from './commands/sweep.ts';
import { version } from './package.ts';
import { ENGINE_CHOICES, type EngineOptions } from './run/options.ts';
import { DEFAULT_SEED } from './run/starting-board.ts';
import { printable } from './terminal.ts';
import {
  parseDensities,
  parseFault,
  parseMemory,
  parsePlaneRegion,
  parseRegion,
  parseScale,
  parseSeeds,
} from './values.ts';

const JSON_HELP = 'print one JSON object';
const BOARD_FILES_HELP =
  '.json, .rle, .cells, .lif, .mc, .npy (each also with .gz), .png, .gif or .webm; may be repeated';

const EPILOGUE = `
Examples:
  torus-life run acorn.rle -n 5206 -o settled.rle
  torus-life run --size 4096 --random 1/3 --seed 7 -n 1000 --csv population.csv
  torus-life run gun.rle --size 64x48 -n 120 --scale 8 -o gun.gif
  torus-life run machine.mc --engine hashlife --size 524288 -n 1e9 -o later.mc
  torus-life census --size 512 --random 3/8 -n 100000 --until-settled
  torus-life sweep --size 64 --random 0.2,0.4 --seeds 1-1000 -n 20000 -o soups.csv
  torus-life compare --size 500x300 --random 1/2 -n 100

Environment:
  CHROME_PATH              the Chromium-family browser that runs the GPU engine
  TORUS_LIFE_BROWSER_ARGS  more flags for it, separated by spaces

Exit codes: 0 done; 1 the engines differ; 2 bad usage or input;
3 no usable browser or GPU, or the board does not fit it.`;

export function createProgram(): Command {
  const program = new Command('torus-life')
    .description("Conway's Game of Life on very large tori, computed on the GPU.")
    .version(version)
    .addHelpText('after', EPILOGUE)
    .exitOverride()
    .configureOutput({
      outputError: (text: string, write: (text: string) => void) => write(text.split('\n').map(printable).join('\n')),
    });

  program
    .command('serve')
    .description('serve the app on 127.0.0.1 and print its address (the default)')
    .option('--port <n>', `0 takes any free port (default: ${DEFAULT_PORT})`, wholeNumber('--port', 0, 65_535))
    .action(serve);

  addUntilSettled(addRunOptions(program.command('run').description('advance a board; optionally write it'))).action(
    run,
  );

  addUntilSettled(
    addRunOptions(
      program.command('census').description('advance a board, then count its objects'),
      `.csv for the census; ${BOARD_FILES_HELP}`,
    ),
  ).action(census);

  program
    .command('sweep')
    .description('run many soups until they settle, and write a row for each')
    .optionsGroup('The soups:')
    .option('--size <WxH>', 'WxH or N', once('--size', parseSize))
    .option('--rule <rule>', '(default: B3/S23)', once('--rule', parseRuleAndTorus))
    .requiredOption('--random <densities>', 'one or more, such as 0.1,0.2,1/3; may be repeated', parseDensities)
    .requiredOption('--seeds <first-last>', 'such as 1-100; each is run at every density', once('--seeds', parseSeeds))
    .optionsGroup('The run:')
    .requiredOption(
      '-n, --generations <n>',
      'the most generations for one soup',
      once('--generations', wholeNumber('--generations')),
    )
    .addOption(engineOption('cpu'))
    .addOption(threadsOption())
    .addOption(memoryOption())
    .optionsGroup('Output:')
    .requiredOption('-o, --out <file>', 'a .csv, with a row for each soup', once('--out', String))
    .option(
      '--census <file>',
      "a .csv, with a row for each kind of object in all the soups' ash",
      once('--census', String),
    )
    .option('--json', JSON_HELP)
    .action(sweep);

  addRunOptions(program.command('compare').description('advance a board on both engines and compare every cell'))
    .optionsGroup('Checking the check:')
    .option(
      '--inject-fault <generation,x,y>',
      'flip one cell on the checked engine, to see the comparison fail',
      parseFault,
    )
    .action(compare);

  program
    .command('info')
    .description('describe files without running them')
    .argument('<file...>', 'snapshots or patterns; - is standard input')
    .option('--json', 'print one line of JSON a file')
    .action(info);

  program
    .command('bench')
    .description('measure this GPU and CPU against the textbook shader, the reference and bgolly')
    .option('--size <WxH>', `the soup's size (default: ${DEFAULT_BENCHMARK_SIZE.width})`, parseSize)
    .addOption(memoryOption())
    .option('--only-jumps', 'measure only HashLife, which needs no browser')
    .option('--json', JSON_HELP)
    .action(bench);

  return program;
}

/** Without a command, `serve` is meant. Commander's own default would also take a misspelt command for `serve`. */
export function withDefaultCommand(args: readonly string[]): string[] {
  return args.length === 0 || args[0]?.startsWith('--port') ? ['serve', ...args] : [...args];
}

function addRunOptions(command: Command, outHelp = BOARD_FILES_HELP): Command {
  return command
    .argument('[file]', 'a snapshot or pattern, recognised by content; - is standard input')
    .optionsGroup('The board:')
    .option('--size <WxH>', "WxH or N (default: the file's torus, or ample room)", parseSize)
    .option('--rule <rule>', "overrides the file's rule", parseRuleAndTorus)
    .option('--random <density>', 'start from a soup, such as 0.5 or 1/3', (text: string) =>
      parseShare('--random', text),
    )
    .option('--seed <n>', `the soup's seed (default: ${DEFAULT_SEED})`, wholeNumber('--seed', 0, MAX_SEED))
    .optionsGroup('The run:')
    .option('-n, --generations <n>', 'how many more generations', wholeNumber('--generations'), 0)
    .addOption(engineOption('auto'))
    .addOption(threadsOption())
    .addOption(memoryOption())
    .optionsGroup('Output:')
    .option('-o, --out <file>', outHelp, (name: string, earlier: string[] = []) => [...earlier, name])
    .option('--every <k>', 'also write a numbered copy of --out every k generations', wholeNumber('--every', 1))
    .option('--csv <file>', 'write the population, births and deaths of every generation')
    .option('--json', JSON_HELP)
    .optionsGroup('Going on after an interruption:')
    .option('--every-from <generation>', 'count --every from here (default: the first)', wholeNumber('--every-from'))
    .option('--continue-csv <file>', "start --csv with an earlier run's rows")
    .option('--on-plane <x,y,w,h>', 'warn when the pattern in this region comes round the torus', parsePlaneRegion)
    .optionsGroup('Pictures:')
    .option('--region <x,y,w,h>', 'the cells to show (default: all)', parseRegion)
    .option('--scale <pixels>', 'pixels a cell; below 1 shades by density (default: 1)', parseScale)
    .option('--theme <name>', `${THEME_IDS.join(', ')} (default: light, which is black on white)`, parseThemeId)
    .option('--stride <n>', 'generations from frame to frame (default: 1)', wholeNumber('--stride', 1))
    .option('--delay <ms>', `milliseconds from frame to frame (default: ${DEFAULT_DELAY})`, wholeNumber('--delay'));
}

function addUntilSettled(command: Command): Command {
  return command
    .optionsGroup('The run:')
    .option('--until-settled', 'stop at the first board that comes again; -n is then the cap')
    .hook('preAction', () => {
      if (!command.getOptionValue('untilSettled') || command.getOptionValueSource('generations') !== 'default') return;
      throw new InputError('--until-settled needs -n, the most generations to run.');
    });
}

function engineOption(byDefault: EngineOptions['engine']): Option {
  return new Option(
    '--engine <name>',
    'auto takes the GPU if it can; hashlife jumps far ahead where a pattern repeats itself; reference is plain and slow',
  )
    .choices(ENGINE_CHOICES)
    .default(byDefault);
}

function threadsOption(): Option {
  return new Option('--threads <n>', 'the most threads that work on the CPU takes (default: all cores)').argParser(
    wholeNumber('--threads', 1, MAX_THREADS),
  );
}

function memoryOption(): Option {
  const defaults = `${formatBytes(DEFAULT_MEMORY_LIMIT)}; for hashlife, ${formatBytes(DEFAULT_HASHLIFE_MEMORY)}`;
  return new Option('--memory <amount>', `the most memory that a board may take (default: ${defaults})`).argParser(
    parseMemory,
  );
}

function wholeNumber(name: string, least?: number, most?: number): (text: string) => number {
  return (text: string): number => parseWholeNumber(name, text, least, most);
}

/** Commander keeps only the last of a repeated option, where the user of a sweep would expect it to cover them all. */
function once<Value>(name: string, parse: (text: string) => Value): (text: string, earlier?: Value) => Value {
  return (text, earlier) => {
    if (earlier !== undefined) throw new InputError(`${name} is given twice, but a sweep takes only one.`);
    return parse(text);
  };
}
