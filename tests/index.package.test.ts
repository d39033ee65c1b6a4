import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { listen, serveFolder } from '../src/cli/http.ts';
import { launchBrowser } from './support/browser.ts';
import { temporaryFolder } from './support/command.ts';
import { libraryExamples } from './support/examples.ts';
import { embedExample } from './support/host.ts';

const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));
const COMPILER = join(CHECKOUT, 'node_modules/.bin/tsc');

// As in a user's shell, without what npm and Vitest add.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(VITEST|NODE_ENV$|NODE_PATH$|npm_config_local_prefix$)/.test(name)),
);

function runIn(cwd, program, ...args) {
  try {
    return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

function pack() {
  const folder = temporaryFolder();
  runIn(CHECKOUT, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

async function expectTheAppToRun(cwd) {
  // A process group of its own, since npx starts the server through a shell.
  const server = spawn('npx', ['--no', '--', 'torus-life', '--port', '0'], { cwd, env, detached: true });
  onTestFinished(() => process.kill(-server.pid));
  const [url] = await once(server.stdout.setEncoding('utf8'), 'data');
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${url.trim()}#size=30x30&density=1&seed=1&paused`);
  await page.locator('[data-stat="population"]', { hasText: '900' }).waitFor();

  await page.evaluate("import('./embed.js').then(() => undefined)");
  const countEmbedded = () => Object.assign(document.createElement('torus-life'), { textContent: 'OOO' }).population();
  expect(await page.evaluate(countEmbedded)).toBe(3);
}

/** The manual's example, through a user's bundler. Its pattern needs a reader that is loaded on demand. */
async function expectTheElementToBundle(project) {
  writeFileSync(join(project, 'index.html'), '<body><script type="module" src="element.mts"></script>');
  runIn(project, join(CHECKOUT, 'node_modules/.bin/vite'), 'build');
  writeFileSync(join(project, 'dist/gun.rle'), '#Life 1.06\n0 0\n0 1\n1 0\n1 1\n');
  const server = await listen(0, await serveFolder(join(project, 'dist')));
  onTestFinished(() => server.close());
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.getByText('4 alive').waitFor();
}

function expectTheExamplesToTypeCheck(project) {
  for (const [index, { code }] of libraryExamples().entries())
    writeFileSync(join(project, `example${index}.mts`), code);
  writeFileSync(join(project, 'element.mts'), embedExample('ts'));
  for (const module of ['nodenext', 'preserve']) {
    const compilerOptions = { module, target: 'es2022', strict: true, noEmit: true, types: [], skipLibCheck: false };
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
    runIn(project, COMPILER);
  }
}

test.each([
  ['a tarball', pack],
  ['its last commit, by a git URL', () => `git+${pathToFileURL(CHECKOUT)}`],
])('the package works when installed from %s', { timeout: 600_000 }, async (_, source) => {
  const project = temporaryFolder();
  writeFileSync(join(project, 'package.json'), '{}');
  runIn(project, 'npm', 'install', '--no-audit', '--no-fund', source());
  expect(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['torus-life']);

  const soup = ['--no', '--', 'torus-life', 'run', '--size', '67x45', '--random', '1/3', '-n', '20', '--json'];
  const gpu = JSON.parse(runIn(project, 'npx', ...soup, '--engine', 'gpu', '-o', 'soup.webm'));
  const cpu = JSON.parse(runIn(project, 'npx', ...soup, '--engine', 'cpu', '-o', 'soup.gif'));
  expect(gpu).toMatchObject({ engine: 'gpu', generation: 20, hash: cpu.hash });

  const [{ code, printed }] = libraryExamples();
  expect(runIn(project, 'node', '--input-type=module', '--eval', code)).toBe(`${printed.join('\n')}\n`);
  const importElement = "console.log(Object.keys(await import('torus-life/element')).join())";
  expect(runIn(project, 'node', '--input-type=module', '--eval', importElement)).toBe('TorusLifeElement\n');
  expectTheExamplesToTypeCheck(project);
  await expectTheElementToBundle(project);
  await expectTheAppToRun(project);
});
