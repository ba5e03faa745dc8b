const controlOf = (target: EventTarget | null) =>
  target instanceof Element ? (target.closest('button, a, label') ?? target) : target;

/**
 * The first click of a double click may close a menu or take a row from a list. Its second half must not then act on
 * whatever has come under the pointer. Returns what says whether the press in progress is such a one.
 */
export function ignoreStrayDoubleClicks(): () => boolean {
  let first: EventTarget | null = null;
  let stray = false;
  const ignore = (event: MouseEvent) => {
    if (!stray || event.detail < 2) return;
    event.stopPropagation();
    event.preventDefault();
  };
  const press = ({ detail, target }: MouseEvent) => {
    if (detail < 2) first = controlOf(target);
    stray = controlOf(target) !== first;
  };
  window.addEventListener('mousedown', press, true);
  window.addEventListener('click', ignore, true);
  return () => stray;
}

/** For a list whose rows are updated in place: a button may then be the same element, but another row's. */
export function ignoreSecondClicks(list: HTMLElement): void {
  list.addEventListener('click', (event) => event.detail > 1 && event.stopPropagation(), true);
}
