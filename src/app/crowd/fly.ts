import type { Errand } from './live-crowd.ts';

export async function fly(_errand: Errand): Promise<void> {
  throw new Error('no crowd can fly yet');
}
