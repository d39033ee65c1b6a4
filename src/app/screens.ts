/** What stands in the page's place when there is no board: after Quit, or if it cannot start. */
import { button, element, find, paragraphs } from './dom.ts';

function showScreen(title: string, content: readonly string[], wayBack: string): void {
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
  showScreen(
    'Torus Life is closed',
    ['The run has stopped and its memory is free. You can close this tab.'],
    'Go back',
  );
  // A link that differs only after the # does not load the page anew.
  addEventListener('hashchange', () => location.reload());
}

export function showFailureScreen(cause: unknown): void {
  const advice = 'Reload the page. If it happens again, try a current Chrome, Edge, Firefox or Safari.';
  showScreen(
    'Torus Life could not start',
    [cause instanceof Error ? cause.message : String(cause), advice],
    'Try again',
  );
}
