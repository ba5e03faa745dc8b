let asked = false;

/** Asks the browser, once a visit, not to evict what is stored. Firefox asks the user, so wait until there is work. */
export function askToPersist(): void {
  if (asked) return;
  asked = true;
  navigator.storage.persist().catch(() => {});
}
