import { Observable } from '../../../core/observable.ts';
import type { Display } from '../../../view/display.ts';
import type { Viewer } from '../../../view/viewer.ts';

/**
 * A value for a control, which is always one field of the viewer's display. What is set through it is stored. What is
 * set on the viewer, as by someone else's link, only shows, and leaves the user's own choice for their next visit.
 */
export function displayChoice<Field extends keyof Display>(
  viewer: Viewer,
  field: Field,
  stored: Observable<Display[Field]>,
  choice: Observable<Display[Field]> = new Observable(stored.value),
): Observable<Display[Field]> {
  viewer.setDisplay({ [field]: choice.value });
  viewer.display.onChange((display) => (choice.value = display[field]));
  choice.onChange((value) => {
    if (value === viewer.display.value[field]) return;
    stored.value = value;
    viewer.setDisplay({ [field]: value });
  });
  return choice;
}
