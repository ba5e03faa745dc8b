const NONE = -1;
/** Numbers in a box: lowest x, y, z, then highest x, y, z. */
export const BOX_SIZE = 6;

/** Says whether a search should enter the box at `boxes[at…]`. */
export type BoxTest = (boxes: Float64Array, at: number) => boolean;

/**
 * A bounding-volume tree that takes insertions and removals. `load` builds it in linear time by pairing
 * neighbours, which suits items that come in order along a curve. Queries allocate nothing.
 */
export class BoxTree<Item> {
  private boxes = new Float64Array(0);
  private parents = new Int32Array(0);
  /** Two a node; a leaf has NONE. */
  private children = new Int32Array(0);
  private items: (Item | undefined)[] = [];
  private spare: number[] = [];
  private used = 0;
  private root = NONE;
  private count = 0;

  get size(): number {
    return this.count;
  }

  /** Replaces the contents. Item i gets handle i; `writeBox` puts its box at `boxes[at…]`. */
  load(items: readonly Item[], writeBox: (item: Item, boxes: Float64Array, at: number) => void): void {
    this.used = 0;
    this.reserve(2 * items.length);
    this.items = items.slice();
    this.spare = [];
    this.used = this.count = items.length;
    const leaves = new Int32Array(items.length);
    for (let leaf = 0; leaf < items.length; leaf++) {
      writeBox(items[leaf], this.boxes, leaf * BOX_SIZE);
      this.children[2 * leaf] = NONE;
      leaves[leaf] = leaf;
    }
    this.pairUp(leaves);
  }

  /** Adds the item with the box at `box[at…]`, and returns the handle that removes it. */
  insert(item: Item, box: ArrayLike<number>, at = 0): number {
    const leaf = this.allocate();
    for (let i = 0; i < BOX_SIZE; i++) this.boxes[leaf * BOX_SIZE + i] = box[at + i];
    this.items[leaf] = item;
    this.children[2 * leaf] = NONE;
    this.count++;
    if (this.root === NONE) {
      this.root = leaf;
      this.parents[leaf] = NONE;
      return leaf;
    }
    let sibling = this.root;
    let depth = 0;
    for (; !this.isLeaf(sibling); depth++) {
      const first = this.children[2 * sibling];
      const second = this.children[2 * sibling + 1];
      sibling = this.costOfAdding(first, leaf) <= this.costOfAdding(second, leaf) ? first : second;
    }
    const above = this.parents[sibling];
    this.replaceChild(above, sibling, this.join(sibling, leaf));
    // Drawing a route node by node would otherwise grow one long branch.
    if (depth > 2 * (32 - Math.clz32(this.count)) + 8) this.rebalance();
    return leaf;
  }

  /** Gives an item another box, near its old one, and keeps its handle. */
  resize(leaf: number, box: ArrayLike<number>): void {
    const { boxes, parents } = this;
    let same = true;
    for (let i = 0; i < BOX_SIZE; i++) {
      same &&= boxes[leaf * BOX_SIZE + i] === box[i];
      boxes[leaf * BOX_SIZE + i] = box[i];
    }
    if (!same) for (let above = parents[leaf]; above !== NONE; above = parents[above]) this.fit(above);
  }

  remove(leaf: number): void {
    const parent = this.parents[leaf];
    this.items[leaf] = undefined;
    this.spare.push(leaf);
    this.count--;
    if (parent === NONE) {
      this.root = NONE;
      return;
    }
    const first = this.children[2 * parent];
    this.replaceChild(this.parents[parent], parent, first === leaf ? this.children[2 * parent + 1] : first);
    this.spare.push(parent);
  }

  /** The box round everything, or null when the tree is empty. */
  bounds(): Float64Array | null {
    return this.root === NONE ? null : this.boxes.slice(this.root * BOX_SIZE, (this.root + 1) * BOX_SIZE);
  }

  /** Visits the items whose boxes touch `box`. The order depends on the tree's history: do not rely on it. */
  query(box: ArrayLike<number>, visit: (item: Item) => void): void {
    if (this.root !== NONE) this.queryBelow(this.root, box, visit);
  }

  /** Visits the items whose boxes, and all boxes above them, pass `test`: for rays and view frustums. */
  search(test: BoxTest, visit: (item: Item) => void): void {
    if (this.root !== NONE) this.searchBelow(this.root, test, visit);
  }

  /** Visits each pair of items whose boxes touch, once. */
  pairs(visit: (a: Item, b: Item) => void): void {
    if (this.root !== NONE) this.pairsBelow(this.root, visit);
  }

  private queryBelow(node: number, box: ArrayLike<number>, visit: (item: Item) => void): void {
    if (!boxesTouch(this.boxes, node * BOX_SIZE, box, 0)) return;
    if (this.isLeaf(node)) visit(this.items[node] as Item);
    else {
      this.queryBelow(this.children[2 * node], box, visit);
      this.queryBelow(this.children[2 * node + 1], box, visit);
    }
  }

  private searchBelow(node: number, test: BoxTest, visit: (item: Item) => void): void {
    if (!test(this.boxes, node * BOX_SIZE)) return;
    if (this.isLeaf(node)) visit(this.items[node] as Item);
    else {
      this.searchBelow(this.children[2 * node], test, visit);
      this.searchBelow(this.children[2 * node + 1], test, visit);
    }
  }

  private pairsBelow(node: number, visit: (a: Item, b: Item) => void): void {
    if (this.isLeaf(node)) return;
    const first = this.children[2 * node];
    const second = this.children[2 * node + 1];
    this.pairsBelow(first, visit);
    this.pairsBelow(second, visit);
    this.pairsBetween(first, second, visit);
  }

  private pairsBetween(a: number, b: number, visit: (a: Item, b: Item) => void): void {
    const { boxes, children } = this;
    if (!boxesTouch(boxes, a * BOX_SIZE, boxes, b * BOX_SIZE)) return;
    if (!this.isLeaf(a) && (this.isLeaf(b) || this.girth(a) > this.girth(b))) {
      this.pairsBetween(children[2 * a], b, visit);
      this.pairsBetween(children[2 * a + 1], b, visit);
    } else if (!this.isLeaf(b)) {
      this.pairsBetween(a, children[2 * b], visit);
      this.pairsBetween(a, children[2 * b + 1], visit);
    } else visit(this.items[a] as Item, this.items[b] as Item);
  }

  private isLeaf(node: number): boolean {
    return this.children[2 * node] === NONE;
  }

  private girth(node: number): number {
    const { boxes } = this;
    const at = node * BOX_SIZE;
    return boxes[at + 3] - boxes[at] + boxes[at + 4] - boxes[at + 1] + boxes[at + 5] - boxes[at + 2];
  }

  /** How much `node` would grow to hold `leaf`; among boxes that hold it already, the smaller wins. */
  private costOfAdding(node: number, leaf: number): number {
    const { boxes } = this;
    let growth = 0;
    for (let axis = 0; axis < 3; axis++) {
      growth += Math.max(0, boxes[node * BOX_SIZE + axis] - boxes[leaf * BOX_SIZE + axis]);
      growth += Math.max(0, boxes[leaf * BOX_SIZE + axis + 3] - boxes[node * BOX_SIZE + axis + 3]);
    }
    return growth + 1e-6 * this.girth(node);
  }

  private join(first: number, second: number): number {
    const node = this.allocate();
    this.children[2 * node] = first;
    this.children[2 * node + 1] = second;
    this.parents[first] = this.parents[second] = node;
    this.fit(node);
    return node;
  }

  private fit(node: number): void {
    const { boxes } = this;
    const at = node * BOX_SIZE;
    const a = this.children[2 * node] * BOX_SIZE;
    const b = this.children[2 * node + 1] * BOX_SIZE;
    for (let low = 0, high = 3; low < 3; low++, high++) {
      boxes[at + low] = Math.min(boxes[a + low], boxes[b + low]);
      boxes[at + high] = Math.max(boxes[a + high], boxes[b + high]);
    }
  }

  private replaceChild(parent: number, old: number, node: number): void {
    this.parents[node] = parent;
    if (parent === NONE) this.root = node;
    else this.children[2 * parent + (this.children[2 * parent] === old ? 0 : 1)] = node;
    for (let above = parent; above !== NONE; above = this.parents[above]) this.fit(above);
  }

  /** Builds the branches over `nodes`, level by level, using the array as scratch. */
  private pairUp(nodes: Int32Array): void {
    for (let count = nodes.length; count > 1; count = (count + 1) >> 1) {
      for (let i = 0; i < count; i += 2)
        nodes[i >> 1] = i + 1 < count ? this.join(nodes[i], nodes[i + 1]) : nodes[i];
    }
    this.root = nodes.length > 0 ? nodes[0] : NONE;
    if (this.root !== NONE) this.parents[this.root] = NONE;
  }

  /** Keeps the leaves, their handles and their order, and builds even branches over them. */
  private rebalance(): void {
    const leaves: number[] = [];
    const pending = [this.root];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (this.isLeaf(node)) leaves.push(node);
      else {
        pending.push(this.children[2 * node + 1], this.children[2 * node]);
        this.spare.push(node);
      }
    }
    this.pairUp(Int32Array.from(leaves));
  }

  private allocate(): number {
    if (this.spare.length > 0) return this.spare.pop() as number;
    if (this.used === this.parents.length) this.reserve(2 * this.used + 16);
    return this.used++;
  }

  private reserve(capacity: number): void {
    const { boxes, parents, children, used } = this;
    this.boxes = new Float64Array(capacity * BOX_SIZE);
    this.parents = new Int32Array(capacity);
    this.children = new Int32Array(capacity * 2);
    this.boxes.set(boxes.subarray(0, used * BOX_SIZE));
    this.parents.set(parents.subarray(0, used));
    this.children.set(children.subarray(0, used * 2));
  }
}

export function boxesTouch(a: ArrayLike<number>, atA: number, b: ArrayLike<number>, atB: number): boolean {
  return (
    a[atA] <= b[atB + 3] &&
    a[atA + 3] >= b[atB] &&
    a[atA + 2] <= b[atB + 5] &&
    a[atA + 5] >= b[atB + 2] &&
    a[atA + 1] <= b[atB + 4] &&
    a[atA + 4] >= b[atB + 1]
  );
}

/** The cube that reaches `reach` from `centre` on every axis. */
export function boxAround(centre: ArrayLike<number>, reach: number): Float64Array {
  const box = new Float64Array(BOX_SIZE);
  for (let axis = 0; axis < 3; axis++) {
    box[axis] = centre[axis] - reach;
    box[axis + 3] = centre[axis] + reach;
  }
  return box;
}
