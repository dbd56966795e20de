/** A binary heap in an array, with its least entry first. */

/** @template T @param {T[]} heap @param {T} entry @param {(a: T, b: T) => number} order */
export function heapPush(heap, entry, order) {
  let index = heap.length;
  for (let parent; index && order(entry, heap[(parent = (index - 1) >> 1)]) < 0; index = parent) {
    heap[index] = heap[parent];
  }
  heap[index] = entry;
}

/** @template T @param {T[]} heap which is not empty @param {(a: T, b: T) => number} order */
export function heapPop(heap, order) {
  const least = heap[0];
  const last = /** @type {T} */ (heap.pop());
  let index = 0;
  for (let child; (child = 2 * index + 1) < heap.length; index = child) {
    if (child + 1 < heap.length && order(heap[child + 1], heap[child]) < 0) child++;
    if (order(heap[child], last) >= 0) break;
    heap[index] = heap[child];
  }
  if (heap.length) heap[index] = last;
  return least;
}
