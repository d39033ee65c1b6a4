import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { runCommand, startCommand } from '../../support/command.ts';

/** Unlike fetch, this sends the path and the host as they are given. */
async function statusOf(url, options) {
  const [response] = await once(get(url, options), 'response');
  response.resume();
  return response.statusCode;
}

test('serve gives the app on loopback, and nothing else', async () => {
  const { child } = startCommand(['--port', '0']);
  const url = (await once(child.stdout, 'data'))[0].trim();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);

  const page = await (await fetch(`${url}?any=query`)).text();
  expect(page).toContain('Torus Life');
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
  expect(script.headers.get('content-type')).toContain('text/javascript');

  for (const path of ['/package.json', '/../cli/torus-life.js', '/%2e%2e/%2e%2e/package.json', '/assets', '/%']) {
    expect(await statusOf(url, { path }), path).toBe(404);
  }
  expect(await statusOf(url, { method: 'POST' })).toBe(405);
  expect(await statusOf(url, { headers: { host: 'another.invalid' } })).toBe(403);

  const second = await runCommand(['serve', '--port', new URL(url).port]);
  expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining('already in use') });
});
