/** SHAKE-256, as FIPS 202 defines it. Each lane of 64 bits is two words, the low one first. */

const RATE = 136; // bytes
const ROUND_CONSTANTS = new Int32Array(48);
const ROTATIONS = new Int32Array(25);
const DESTINATIONS = new Int32Array(25);

for (let step = 0, x = 1, y = 0, register = 1; step < 24; step++) {
  const lane = x + 5 * y;
  [x, y] = [y, (2 * x + 3 * y) % 5];
  ROTATIONS[lane] = (((step + 1) * (step + 2)) / 2) % 64;
  DESTINATIONS[lane] = x + 5 * y;
  for (let power = 0; power < 7; power++) {
    const bit = 2 ** power - 1;
    ROUND_CONSTANTS[2 * step + (bit >> 5)] ^= (register & 1) << bit;
    register = ((register << 1) ^ (register & 0x80 ? 0x71 : 0)) & 0xff;
  }
}

const parities = new Int32Array(10);
const moved = new Int32Array(50);

/** Keccak-f[1600]. @param {Int32Array} words */
function permute(words) {
  for (let step = 0; step < 48; step += 2) {
    for (let i = 0; i < 10; i++)
      parities[i] = words[i] ^ words[i + 10] ^ words[i + 20] ^ words[i + 30] ^ words[i + 40];
    for (let x = 0; x < 10; x += 2) {
      const left = (x + 8) % 10;
      const right = (x + 2) % 10;
      const mixLow = parities[left] ^ ((parities[right] << 1) | (parities[right + 1] >>> 31));
      const mixHigh = parities[left + 1] ^ ((parities[right + 1] << 1) | (parities[right] >>> 31));
      for (let i = x; i < 50; i += 10) {
        const low = words[i] ^ mixLow;
        const high = words[i + 1] ^ mixHigh;
        const by = ROTATIONS[i >> 1];
        const to = 2 * DESTINATIONS[i >> 1] + (by >> 5); // past 32 bits, the words change places
        moved[to] = (low << by) | ((high >>> 1) >>> ~by);
        moved[to ^ 1] = (high << by) | ((low >>> 1) >>> ~by);
      }
    }
    for (let row = 0; row < 50; row += 10) {
      for (let x = 0; x < 10; x++) {
        words[row + x] = moved[row + x] ^ (~moved[row + ((x + 2) % 10)] & moved[row + ((x + 4) % 10)]);
      }
    }
    words[0] ^= ROUND_CONSTANTS[step];
    words[1] ^= ROUND_CONSTANTS[step + 1];
  }
}

/** The first bytes of the hash, as one big-endian number. @param {number[]} bytes @param {number} size */
export function shake256(bytes, size) {
  const words = new Int32Array(50);
  const absorb = (/** @type {number} */ byte, /** @type {number} */ at) =>
    (words[at >> 2] ^= byte << (8 * at));
  bytes.forEach((byte, index) => {
    absorb(byte, index % RATE);
    if (index % RATE === RATE - 1) permute(words);
  });
  absorb(0x1f, bytes.length % RATE);
  absorb(0x80, RATE - 1);
  let digits = "0x";
  for (let index = 0; index < size; index++) {
    const at = index % RATE;
    if (!at) permute(words);
    digits += (((words[at >> 2] >>> (8 * at)) & 0xff) | 0x100).toString(16).slice(1);
  }
  return BigInt(digits);
}
