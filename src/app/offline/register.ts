/** Where service workers are forbidden, or the page is not served securely, it simply needs the network. */
export async function workOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register('service-worker.js');
  } catch {
    // Nothing else depends on it.
  }
}
