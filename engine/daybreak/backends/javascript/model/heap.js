/** A binary heap of whole numbers in an array, with the least first. */

import { compare } from "./numbers.js";

/** @import { Whole } from "./numbers.js" */

/** @param {Whole[]} heap @param {Whole} entry */
export function heapPush(heap, entry) {
  let index = heap.length;
  for (let parent; index && compare(entry, heap[(parent = (index - 1) >> 1)]) < 0; index = parent)
    heap[index] = heap[parent];
  heap[index] = entry;
}

/** @param {Whole[]} heap which is not empty */
export function heapPop(heap) {
  const least = heap[0];
  const last = /** @type {Whole} */ (heap.pop());
  let index = 0;
  for (let child; (child = 2 * index + 1) < heap.length; index = child) {
    if (child + 1 < heap.length && compare(heap[child + 1], heap[child]) < 0) child++;
    if (compare(heap[child], last) >= 0) break;
    heap[index] = heap[child];
  }
  if (heap.length) heap[index] = last;
  return least;
}
