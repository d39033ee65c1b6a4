import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright';
import { browserArguments, hardwareDrivers } from '../../src/cli/browser/flags.ts';
import { findBrowser } from '../../src/cli/browser/locate.ts';

/** The browser that the command would use, with the same flags. */
export function launchOptions() {
  const executablePath = findBrowser() ?? installBrowser();
  return { executablePath, args: browserArguments(hardwareDrivers()[0]) };
}

export function launchBrowser(flags: readonly string[] = []) {
  const options = launchOptions();
  return chromium.launch({ ...options, args: [...options.args, ...flags] });
}

function installBrowser() {
  const run = (program, ...args) =>
    execFileSync(program, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  const isRoot = process.getuid?.() === 0;
  // Ubuntu has debian_version too, but its chromium package is only a pointer to a snap.
  const isDebian = existsSync('/etc/debian_version') && !existsSync('/etc/dpkg/origins/ubuntu');
  console.log('The tests need a Chromium-family browser and found none. Installing one.');
  if (isRoot && isDebian) {
    run('apt-get', 'update');
    run('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium');
  } else {
    const libraries = isRoot ? ['--with-deps'] : [];
    run(process.execPath, 'node_modules/playwright/cli.js', 'install', '--no-shell', ...libraries, 'chromium');
  }
  const installed = findBrowser();
  if (!installed) throw new Error('The browser that was installed cannot be found. Set CHROME_PATH to it.');
  return installed;
}
