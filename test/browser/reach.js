/**
 * Runs in the page. Names each control within `scope` that a mouse cannot get to: it is covered, off the page, or cut
 * off by something that does not scroll up and down.
 */
function outOfReach(_app, scope) {
  const controls = [...document.querySelectorAll(`:is(${scope}) :is(button, input, select, summary)`)]
    // A hidden check box is worked through its label.
    .filter((each) => each.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
  const hidden = controls.filter((control) => {
    for (let holder = control.parentElement; holder; holder = holder.parentElement) {
      if (!/auto|scroll/.test(getComputedStyle(holder).overflowY)) continue;
      const [inner, outer] = [control, holder].map((each) => each.getBoundingClientRect());
      holder.scrollTop += inner.top + inner.height / 2 - (outer.top + outer.height / 2);
    }
    const { left, right, top, bottom } = control.getBoundingClientRect();
    // A control that is disabled may let the mouse through to its row.
    const isHit = (found) => control.contains(found) || (control.disabled && found?.contains(control));
    return ![0.4, 0.9].every((share) =>
      isHit(document.elementFromPoint(left + share * (right - left), (top + bottom) / 2)),
    );
  });
  const nameOf = (each) => each.ariaLabel || each.textContent || each.closest('[data-field]')?.dataset.field;
  return { count: controls.length, hidden: hidden.map(nameOf) };
}

export async function reachOf(driver, scope) {
  await driver.refreshed();
  return driver.read(outOfReach, scope);
}
