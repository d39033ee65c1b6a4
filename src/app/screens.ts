/** What stands in the page's place when there is no board: after Quit, or without a GPU. */
import { button, type Content, element, find, paragraphs } from './dom.ts';

function showScreen(title: string, content: readonly Content[], wayBack: string): void {
  const icon = element('img', {
    src: find<HTMLLinkElement>('link[rel=icon]').href,
    alt: '',
    width: '64',
    height: '64',
  });
  const back = button(wayBack, () => location.reload(), 'primary');
  const parts = [icon, element('h1', {}, title), ...paragraphs(content), back];
  document.body.replaceChildren(element('main', { class: 'screen' }, ...parts));
  back.focus();
}

export function showClosingScreen(): void {
  showScreen('Torus Life is closed', ['The run has stopped and the GPU is free. You can close this tab.'], 'Go back');
  // A link that differs only after the # does not load the page anew.
  addEventListener('hashchange', () => location.reload());
}

const WAYS_TO_A_GPU = [
  'Turn on hardware or graphics acceleration in the browser’s settings, and restart the browser.',
  'Update the browser and the graphics driver, or try a current Chrome, Edge, Firefox or Safari.',
  'Without a GPU, start Chrome with --enable-unsafe-swiftshader, or run boards with the torus-life command.',
];

export function showNoGpuScreen(cause: Error): void {
  const ways = element('ul', {}, ...WAYS_TO_A_GPU.map((way) => element('li', {}, way)));
  showScreen('Torus Life needs WebGL2', [cause.message, ways], 'Try again');
}

export function showFailureScreen(cause: unknown): void {
  const advice = 'Reload the page. If it happens again, try a current Chrome, Edge, Firefox or Safari.';
  showScreen(
    'Torus Life could not start',
    [cause instanceof Error ? cause.message : String(cause), advice],
    'Try again',
  );
}
