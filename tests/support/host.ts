import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Browser, BrowserContextOptions } from 'playwright';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { listen, serveFolder } from '../../src/cli/http.ts';
import { launchBrowser } from './browser.ts';
import { LifePage } from './page.ts';

const SITE = fileURLToPath(new URL('../../dist/site', import.meta.url));

/** The first example in a language in docs/embed.md. */
export function embedExample(language: 'html' | 'ts') {
  const manual = readFileSync(new URL('../../docs/embed.md', import.meta.url), 'utf8');
  return new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'ms').exec(manual)[1];
}

interface HostOptions extends BrowserContextOptions {
  /** Further files of the host's site, by name. */
  files?: Record<string, string | Uint8Array>;
  headers?: Record<string, string>;
  initScript?: () => void;
  /** False for a page that loads the script itself. */
  loadsScript?: boolean;
}

/**
 * Serves someone else's page with this body. It loads embed.js from another origin, though its own has the file too.
 * A body in several parts is sent with pauses between them.
 */
export async function serveHost(
  body: string | string[],
  { files = {}, headers, loadsScript = true }: HostOptions = {},
) {
  const site = await serveFolder(SITE);
  const other = await listen(0, (request, response) =>
    site(request, response.setHeader('Access-Control-Allow-Origin', '*')),
  );
  const script = loadsScript ? `<script type="module" async src="${other.url}embed.js?v=1"></script>` : '';
  const head = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title><link rel="icon" href="data:,">
    <meta name="viewport" content="width=device-width">${script}<main><h1>Host</h1>`;
  const host = await listen(0, async (request, response) => {
    const name = request.url.slice(1);
    if (name in files) return response.end(files[name]);
    if (name !== '') return site(request, response);
    response.writeHead(200, { 'Content-Type': 'text/html', ...headers }).write(head);
    for (const [index, part] of [body].flat().entries()) {
      if (index > 0) await new Promise((resolve) => setTimeout(resolve, 1500));
      response.write(part);
    }
    response.end();
  });
  return { url: host.url, close: () => [host, other].map((server) => server.close()) };
}

/** Like `usePages`, for pages that embed boards. */
export function useHosts(browserFlags: readonly string[] = []) {
  let browser: Browser;
  const opened = [];
  beforeAll(async () => {
    browser = await launchBrowser(browserFlags);
  });
  afterEach(async () => {
    const errors = opened.flatMap(({ life }) => life.errors);
    await Promise.all(browser.contexts().map((context) => context.close()));
    for (const { host } of opened.splice(0)) host.close();
    expect(errors).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async (body: string | string[], options: HostOptions = {}) => {
    const { files, headers, initScript, loadsScript, ...contextOptions } = options;
    const host = await serveHost(body, options);
    const context = await browser.newContext({ viewport: { width: 900, height: 600 }, ...contextOptions });
    const page = await context.newPage();
    const life = new LifePage(page);
    const [fetched, logged] = [[], []];
    opened.push({ life, host });
    page.on('response', (response) => fetched.push(response));
    page.on('console', (message) => logged.push(message.text()));
    if (initScript) await page.addInitScript(initScript);
    await page.goto(host.url);
    await page.evaluate(() => customElements.whenDefined('torus-life').then(() => undefined));
    return { life, page, fetched, logged, boards: page.locator('torus-life') };
  };
}
