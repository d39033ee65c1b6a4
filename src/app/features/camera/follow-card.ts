import { describeKind } from '../../../analysis/census/describe.ts';
import type { App } from '../../app.ts';
import { button, element } from '../../dom.ts';
import { type Follower, nameOf } from './follower.ts';

/** Says what is being followed, for as long as it is. */
export function showFollowCard({ layout }: App, follower: Follower): void {
  const [title, facts] = [element('span'), element('small', { class: 'muted' })];
  const stop = button('Stop following', () => follower.stop());
  const card = element('div', { class: 'follow-card card' }, element('p', {}, title, facts), stop);
  layout.dock('top', card, 1);
  follower.track.watch((followed) => {
    card.hidden = !followed;
    if (!followed) return;
    title.textContent = `Following the ${nameOf(followed)}`;
    facts.textContent = describeKind(followed.ship.kind);
    layout.announce(title.textContent);
  });
}
