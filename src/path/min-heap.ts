/** A binary heap of whole numbers, lowest priority first. */
export class MinHeap {
  size = 0;
  private items = new Int32Array(1024);
  private priorities = new Float64Array(1024);

  push(item: number, priority: number): void {
    if (this.size === this.items.length) this.grow();
    const { items, priorities } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && priorities[parent] > priority; parent = (at - 1) >> 1) {
      items[at] = items[parent];
      priorities[at] = priorities[parent];
      at = parent;
    }
    items[at] = item;
    priorities[at] = priority;
  }

  /** It must not be empty. */
  pop(): number {
    const { items, priorities } = this;
    const first = items[0];
    const size = --this.size;
    const priority = priorities[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priority) break;
      items[at] = items[child];
      priorities[at] = priorities[child];
      at = child;
    }
    items[at] = items[size];
    priorities[at] = priority;
    return first;
  }

  private grow(): void {
    const { items, priorities } = this;
    this.items = new Int32Array(2 * items.length);
    this.priorities = new Float64Array(2 * items.length);
    this.items.set(items);
    this.priorities.set(priorities);
  }
}
