import type { RequestListener } from 'node:http';
import { explainSystemError } from '../failure.ts';
import { type LocalServer, listen, serveFolder } from '../http.ts';
import { builtFolder } from '../package.ts';
import { print, report } from '../terminal.ts';

/** A browser keeps autosaves and settings by address, so the port is the same every time. Its digits spell B3/S23. */
export const DEFAULT_PORT = 3323;

export async function serve({ port }: { readonly port?: number }): Promise<void> {
  const site = await serveFolder(builtFolder('site'));
  const listening = port === undefined ? listenOnAnyPort(site) : listen(port, site);
  const { url } = await listening.catch((error: unknown) => explainSystemError(`listen on port ${port ?? 0}`, error));
  print(url);
  if (process.stderr.isTTY) report('notice', 'Open this address in a browser. Ctrl+C stops the server.');
}

async function listenOnAnyPort(site: RequestListener): Promise<LocalServer> {
  try {
    return await listen(DEFAULT_PORT, site);
  } catch {
    report('notice', `Port ${DEFAULT_PORT} is taken. Boards autosaved there will not appear on this other port.`);
    return listen(0, site);
  }
}
