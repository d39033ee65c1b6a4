import { chmodSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { isAbsolute } from 'node:path';
import { type BuildEnvironmentOptions, build as buildWithVite, type Plugin, type Rolldown } from 'vite';
import glsl from 'vite-plugin-glsl';
import { defineConfig, type ViteUserConfig } from 'vitest/config';

/** `import text from './worker.ts?script'` gives that module and its imports as one script, for a page or for Node. */
function scripts(): Plugin {
  return {
    name: 'script-as-text',
    enforce: 'pre',
    async load(id) {
      const [entry, query] = id.split('?');
      if (!entry || query !== 'script') return null;
      const lib = { entry, formats: ['iife' as const], name: 'script' };
      const options = { lib, write: false, target: 'es2023' };
      // A script may start threads of its own, and so hold another.
      const built = await buildWithVite({ configFile: false, logLevel: 'warn', plugins: [scripts()], build: options });
      const [{ output }] = built as [Rolldown.RolldownOutput];
      for (const file of output[0].moduleIds.filter(isAbsolute)) this.addWatchFile(file.replace('?script', ''));
      return `export default ${JSON.stringify(output[0].code)};`;
    },
  };
}

/** In embed.js, every reader but RLE's is fetched when it is first called. The page keeps them, to work offline. */
function readersOnDemand(): Plugin {
  return {
    name: 'readers-on-demand',
    enforce: 'pre',
    applyToEnvironment: ({ name }) => name === 'embed',
    transform(code, id) {
      if (!id.endsWith('/src/formats/read.ts')) return null;
      const reader = /^import \{ (read(?!Rle|Head)\w+) \} from ('.+');$/gm;
      return code.replace(reader, 'const $1 = async (input) => (await import($2)).$1(input);');
    },
  };
}

const plugins = () => [glsl({ removeDuplicatedImports: true }), scripts(), readersOnDemand()];

/** One folder of dist/ for each part. Dependencies are bundled in, so the package needs no others. */
const build: ViteUserConfig = {
  logLevel: 'warn',
  builder: {
    async buildApp(builder) {
      for (const environment of Object.values(builder.environments)) await builder.build(environment);
      // npm marks the command as executable when it links it, but not again after a rebuild.
      chmodSync('dist/cli/torus-life.js', 0o755);
    },
  },
  build: { license: { fileName: 'licenses.md' }, reportCompressedSize: false, chunkSizeWarningLimit: 1000 },
  environments: {
    client: { build: { outDir: 'dist/site' } },
    embed: { consumer: 'client', build: embed() },
    headless: { consumer: 'client', build: bundle('headless', { main: 'src/cli/headless/main.ts' }) },
    library: { consumer: 'client', build: bundle('library', { index: 'src/index.ts' }) },
    cli: {
      consumer: 'server',
      resolve: { noExternal: true },
      // Keeps ws from looking for its optional native add-ons.
      define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
      build: bundle('cli', { 'torus-life': 'src/cli/main.ts' }),
    },
  },
};

function bundle(folder: string, entry: Record<string, string>): BuildEnvironmentOptions {
  const lib = { entry, formats: ['es' as const] };
  return { outDir: `dist/${folder}`, lib, copyPublicDir: false, minify: false, target: 'es2023' };
}

/** embed.js joins the site, with its code in the folder embed/. It is also `torus-life/element`. */
function embed(): BuildEnvironmentOptions {
  return {
    ...bundle('site', { embed: 'src/embed/element.ts' }),
    emptyOutDir: false,
    minify: true,
    license: { fileName: 'embed/licenses.md' },
    rolldownOptions: {
      output: {
        minify: true,
        chunkFileNames: 'embed/[name]-[hash].js',
        // All that every board needs comes in one request. No chunk imports embed.js, whose address may have a query.
        codeSplitting: { groups: [{ name: 'element', tags: ['$initial'] }] },
      },
    },
  };
}

async function tests(): Promise<ViteUserConfig> {
  const { playwright } = await import('@vitest/browser-playwright');
  const { launchOptions } = await import('./tests/support/browser.ts');
  // Test folders follow src, so a file's ending says where it runs: run.e2e.test.ts is in the e2e project.
  const project = (name: string, options = {}) => ({
    extends: true as const,
    test: { name, include: [`tests/**/*.${name}.test.ts`], ...options },
  });
  const browser = () => ({
    enabled: true,
    headless: true,
    screenshotFailures: false,
    provider: playwright({ launchOptions: launchOptions() }),
    instances: [{ browser: 'chromium' }],
  });
  return {
    // A dependency that Vite first meets during a test makes it reload the page.
    optimizeDeps: {
      include: [
        '@exodus/bytes/base64.js',
        '@exodus/bytes/encoding-lite.js',
        'birpc',
        'crc-32',
        'fast-check',
        'fast-png',
        'idb',
        'mediabunny',
        'twgl.js',
        'valibot',
        'watr/compile',
      ],
    },
    test: {
      testTimeout: 60_000,
      hookTimeout: 60_000,
      // Vitest would use one of two cores, and much of a page test is a shader compiling on one.
      maxWorkers: Math.max(2, availableParallelism() >> 1),
      projects: [
        project('unit', { include: ['tests/**/*.test.ts'], exclude: ['tests/**/*.*.test.ts'], isolate: false }),
        project('gpu', { fileParallelism: false, browser: browser() }),
        project('slow-gpu', { fileParallelism: false, browser: browser() }),
        project('e2e', { globalSetup: 'tests/support/build.ts' }),
        project('slow', { globalSetup: 'tests/support/build.ts', testTimeout: 180_000 }),
        project('browsers', { globalSetup: 'tests/support/build.ts', testTimeout: 300_000, hookTimeout: 180_000 }),
        project('corpus', { globalSetup: 'tests/support/corpus.ts', browser: browser() }),
        project('package'),
        project('huge', { globalSetup: 'tests/support/build.ts', fileParallelism: false, testTimeout: 1_800_000 }),
      ],
    },
  };
}

export default defineConfig(async ({ command }) => ({
  base: './',
  plugins: plugins(),
  worker: { format: 'es', plugins },
  ...(command === 'build' ? build : {}),
  ...(process.env.VITEST ? await tests() : {}),
}));
