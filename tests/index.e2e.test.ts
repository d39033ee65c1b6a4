import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { listen, serveFolder } from '../src/cli/http.ts';
import { launchBrowser } from './support/browser.ts';
import { libraryExamples } from './support/examples.ts';

const examples = libraryExamples();

/** Inside the checkout, Node resolves 'torus-life' through package.json, as it does for a user. */
function runInNode(code) {
  const output = execFileSync(process.execPath, ['--input-type=module', '--eval', code], { encoding: 'utf8' });
  return output.trim().split('\n');
}

test('the library exports what it always has, and importing it changes no global', () => {
  const [names, added] = runInNode(`
    const before = new Set(Reflect.ownKeys(globalThis));
    console.log(Object.keys(await import('torus-life')).join(' '));
    console.log(JSON.stringify(Reflect.ownKeys(globalThis).filter((key) => !before.has(key)).map(String)));`);
  expect(names.split(' ')).toEqual([
    ...['Bitmap', 'CONWAY', 'ContextLostError', 'DeviceError', 'InputError', 'SweepCensus', 'TorusLifeError'],
    ...[
      'compareEngines',
      'createCpuEngine',
      'createHashLifeEngine',
      'createReferenceEngine',
      'findObjects',
      'identifyCells',
      'objectNear',
    ],
    ...['openGpu', 'parseRule', 'placePattern', 'readPattern', 'runUntilSettled', 'sweep', 'takeCensus'],
    ...['writeBoard', 'writePattern'],
  ]);
  expect(added).toBe('[]');
});

test("the manual's examples print in Node what they say, and the GPU is refused clearly", () => {
  const inNode = examples.filter(({ needsBrowser }) => !needsBrowser);
  expect(inNode).not.toEqual([]);
  for (const { code, printed } of inNode) expect(runInNode(code)).toEqual(printed);
  expect(runInNode("(await import('torus-life')).openGpu().catch((error) => console.log(error.name))")).toEqual([
    'DeviceError',
  ]);
});

test("the manual's examples print in a page and in a worker what they say", async () => {
  const files = await serveFolder(fileURLToPath(new URL('../dist/library', import.meta.url)));
  const server = await listen(0, (request, response) =>
    request.url === '/' ? response.end('.') : files(request, response),
  );
  onTestFinished(server.close);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);

  expect(examples.some(({ needsBrowser }) => needsBrowser)).toBe(true);
  for (const { code, printed } of examples) {
    const script = `export const lines = [];
      const console = { log: (...parts) => lines.push(parts.join(' ')) };
      ${code.replace("'torus-life'", `'${server.url}index.js'`)}`;
    const outputs = await page.evaluate(`(async () => {
      const toUrl = (text) => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
      const example = toUrl(${JSON.stringify(script)});
      const starter = 'import("' + example + '").then(({ lines }) => lines, String).then(postMessage)';
      const inWorker = new Promise((resolve) => (new Worker(toUrl(starter)).onmessage = ({ data }) => resolve(data)));
      return { page: (await import(example)).lines, worker: await inWorker };
    })()`);
    expect(outputs).toEqual({ page: printed, worker: printed });
  }
});
