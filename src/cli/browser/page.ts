import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { type WebSocket, WebSocketServer } from 'ws';
import { DeviceError } from '../../core/errors.ts';
import { Connection } from '../../engines/remote/connection.ts';
import { socketPort } from '../../engines/remote/port.ts';
import type { HeadlessService } from '../headless/main.ts';
import { listen, serveFolder } from '../http.ts';
import { builtFolder } from '../package.ts';
import { report } from '../terminal.ts';
import { browserArguments } from './flags.ts';
import { findBrowser } from './locate.ts';
import { type BrowserProcess, startBrowser } from './process.ts';

const HTML = '<!doctype html><script type="module" src="main.js"></script>';
const START_LIMIT_SECONDS = 60;

/** The command's end of headless/main.ts. Its browser ends when it is closed, or when a failure ends the command. */
export type HeadlessPage = Connection<HeadlessService>;

/** `driver` holds the flags that choose a graphics driver. */
export async function openHeadlessPage(driver: readonly string[] = []): Promise<HeadlessPage> {
  const program = findBrowser();
  if (!program) {
    throw new DeviceError('No browser was found. Install Chrome, Chromium, Edge or Brave, or set CHROME_PATH to one.');
  }
  try {
    return await connectToPage(program, browserArguments(driver));
  } catch (error) {
    // Containers and some distributions deny the sandbox what it needs. It is safe to do without, since the browser
    // runs only our own page and never parses the user's files.
    if (!(error instanceof DeviceError && /sandbox|namespace/i.test(error.message))) throw error;
    report('notice', "The browser's sandbox does not work here, so it runs without one.");
    return connectToPage(program, ['--no-sandbox', ...browserArguments(driver)]);
  }
}

/** The server knows one secret path and takes one connection, so nothing but this page can talk to the command. */
async function connectToPage(program: string, flags: readonly string[]): Promise<HeadlessPage> {
  const path = `/${randomUUID()}/`;
  const scripts = await serveFolder(builtFolder('headless'), path);
  const server = await listen(0, (request, response) => {
    if (request.url === path) response.setHeader('Content-Type', 'text/html').end(HTML);
    else scripts(request, response);
  });
  const sockets = new WebSocketServer({ server: server.http, path, maxPayload: 0 });
  let browser: BrowserProcess | undefined;
  const stop = (): void => {
    browser?.stop();
    server.close();
  };
  try {
    browser = startBrowser(program, flags, new URL(path, server.url).href);
    const connected = new Promise<WebSocket>((resolve) => sockets.once('connection', resolve));
    const tooSlow = new DeviceError(`${program} did not open a page within ${START_LIMIT_SECONDS} seconds.`);
    const timeUp = delay(START_LIMIT_SECONDS * 1000, tooSlow, { ref: false });
    const socket = await Promise.race([connected, browser.ended, timeUp]);
    if (socket instanceof DeviceError) throw socket;
    const page: HeadlessPage = new Connection(socketPort(socket), stop);
    socket.on('error', () => socket.terminate());
    socket.on('close', () =>
      page.close(new DeviceError('The browser stopped unexpectedly, perhaps for lack of memory.')),
    );
    return page;
  } catch (error) {
    stop();
    throw error;
  } finally {
    sockets.close();
  }
}
