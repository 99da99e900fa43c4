/** Items by priority, least first. */
export class MinHeap<Item> {
  private readonly priorities: number[] = [];
  private readonly items: Item[] = [];

  push(item: Item, priority: number): void {
    const { priorities, items } = this;
    let at = items.length;
    while (at > 0 && priorities[(at - 1) >> 1] > priority) {
      const parent = (at - 1) >> 1;
      priorities[at] = priorities[parent];
      items[at] = items[parent];
      at = parent;
    }
    priorities[at] = priority;
    items[at] = item;
  }

  pop(): Item | undefined {
    const { priorities, items } = this;
    if (items.length === 0) return undefined;
    const least = items[0];
    const item = items.pop() as Item;
    const priority = priorities.pop() as number;
    const count = items.length;
    if (count === 0) return least;
    let at = 0;
    for (let child = 1; child < count; child = 2 * at + 1) {
      if (child + 1 < count && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priority) break;
      priorities[at] = priorities[child];
      items[at] = items[child];
      at = child;
    }
    priorities[at] = priority;
    items[at] = item;
    return least;
  }
}
