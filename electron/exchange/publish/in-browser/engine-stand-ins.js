// The build puts this in the place of the modules that the lookup and the searcher have only under Node.
import { sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

export const randomUUID = () => crypto.randomUUID();
export const hash = (/** @type {'sha1'} */ _algorithm, /** @type {string} */ text) =>
  bytesToHex(sha1(new TextEncoder().encode(text)));
export const createHash = () => ({
  update: (/** @type {string} */ latin1) => ({
    digest: () => bytesToHex(sha256(Uint8Array.from(latin1, (byte) => byte.charCodeAt(0)))),
  }),
});
export const setImmediate = () => new Promise((resolve) => setTimeout(resolve));
export const slowHeapGrowth = () => {};
