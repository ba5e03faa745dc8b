import type { BoxTree } from '../../math/box-tree.ts';
import type { Span } from '../span.ts';
import { countStrips } from './strips.ts';

/** What each kind of step costs, in about microseconds. Steps are counted, so every machine stops alike. */
export const COST = { spanPair: 0.5, strip: 0.1, stripPair: 2, polygons: 15, piece: 50, section: 5 } as const;

/** Enough for some thousands of crossings, and more for a larger track. */
const BUDGET = 3_000_000;
const BUDGET_A_SECTION = 20;

class Tangle extends Error {}

/**
 * Looks for spans near each other, within a budget. Where much track lies in one place everything is near
 * everything else, and a small file could otherwise take hours.
 */
export class OverlapSearch {
  private left = 0;
  private toppedUp = false;
  private debts: (() => void)[] = [];
  private mostOwed = 0;

  constructor(private readonly index: BoxTree<Span>) {}

  /** Runs `work` with a fresh budget, and says whether it got to the end. */
  attempt(work: () => void): boolean {
    this.left = BUDGET;
    this.toppedUp = false;
    try {
      work();
      if (this.mostOwed > this.left) for (const pay of this.debts) pay();
      return true;
    } catch (error) {
      if (error instanceof Tangle) return false;
      throw error;
    } finally {
      this.debts = [];
      this.mostOwed = 0;
    }
  }

  spend(cost: number): void {
    this.left -= cost;
    if (this.left >= 0) return;
    if (this.toppedUp) throw new Tangle();
    // Counting the sections takes a pass over the track, which an ordinary edit must be spared.
    this.toppedUp = true;
    this.index.search(
      () => true,
      (span) => {
        this.left += BUDGET_A_SECTION * span.sections;
      },
    );
  }

  /**
   * For steps that were skipped, which count all the same: which layouts are tangled must not change. `pay` spends
   * what they cost, and is called only if `most` might be more than the budget has left.
   */
  owe(most: number, pay: () => void): void {
    this.mostOwed += most;
    this.debts.push(pay);
  }

  query(box: ArrayLike<number>, visit: (span: Span) => void): void {
    this.index.query(box, (span) => {
      this.spend(COST.spanPair + COST.strip * countStrips(span));
      visit(span);
    });
  }

  pairs(visit: (a: Span, b: Span) => void): void {
    this.index.pairs((a, b) => {
      this.spend(COST.spanPair);
      visit(a, b);
    });
  }
}
