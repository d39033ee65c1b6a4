import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { listen, serveFolder } from '../../../src/cli/http.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { launchBrowser } from '../../support/browser.ts';

const LIBRARY = new URL('../../../dist/library/', import.meta.url);

/** Never disposes of its board. The number of seams tells the fast engine, with its strips, from the reference. */
async function program(address) {
  const { createCpuEngine } = await importModule(address);
  const board = await createCpuEngine({ width: 4096, height: 2048, threads: 2 });
  await board.randomize({ density: 0.5, seed: 1 }, { region: { x: -50, y: 974, width: 100, height: 100 } });
  await board.step(2);
  return [await board.hash(), board.seams.length];
}
// Vitest would rewrite a real `import` in the function's text.
const call = (address) => `(${String(program).replace('importModule', 'import')})('${address}')`;

const reference = await createReferenceEngine({ width: 4096, height: 2048 });
await reference.randomize({ density: 0.5, seed: 1 }, { region: { x: -50, y: 974, width: 100, height: 100 } });
await reference.step(2);
const hash = await reference.hash();

test.each([
  ['with threads', [], 2],
  ['that may not start threads', ['--experimental-permission', '--allow-fs-read=*'], 2],
  ['without WebAssembly', ['--jitless'], 1],
])('a Node program %s gets its result, and ends by itself', (_, flags, seams) => {
  const code = `console.log(JSON.stringify(await ${call(new URL('index.js', LIBRARY))}))`;
  const args = [...flags, '--input-type=module', '--eval', code];
  const output = execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe', timeout: 100_000 });
  expect(JSON.parse(output)).toEqual([hash, seams]);
});

test.each([
  ['no headers', undefined, 2, 2],
  ['a policy against workers', "worker-src 'none'", 2, 0],
  ['a policy against WebAssembly', "script-src 'self'", 1, 0],
])('a page on a static host with %s gets its result', async (_, policy, seams, workers) => {
  const files = await serveFolder(fileURLToPath(LIBRARY));
  const headers = policy ? { 'Content-Security-Policy': policy } : {};
  const server = await listen(0, (request, response) =>
    request.url === '/' ? response.writeHead(200, headers).end('.') : files(request, response),
  );
  onTestFinished(server.close);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  expect(await page.evaluate(call(`${server.url}index.js`))).toEqual([hash, seams]);
  await expect.poll(() => page.workers().length).toBe(workers);
});
