/** A binary heap of whole numbers in an array, with the least first. */

/** @import { Whole } from "./numbers.js" */

/** @param {Whole[]} heap @param {Whole} entry */
export function heapPush(heap, entry) {
  let index = heap.length;
  for (let parent; index && entry < heap[(parent = (index - 1) >> 1)]; index = parent)
    heap[index] = heap[parent];
  heap[index] = entry;
}

/** @param {Whole[]} heap which is not empty */
export function heapPop(heap) {
  const least = heap[0];
  const last = /** @type {Whole} */ (heap.pop());
  let index = 0;
  for (let child; (child = 2 * index + 1) < heap.length; index = child) {
    if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
    if (heap[child] >= last) break;
    heap[index] = heap[child];
  }
  if (heap.length) heap[index] = last;
  return least;
}
