import { z } from 'zod';
import { accessAddressFault, tidyAccessAddress } from '../url/access-address.ts';
import { method } from './method.ts';

/** An empty text means that the archive has none. */
export const accessAddress = z
  .string()
  .overwrite(tidyAccessAddress)
  .check((context) => {
    const message = accessAddressFault(context.value);
    if (message) context.issues.push({ code: 'custom', message, input: context.value });
  });

export const accessAddressMethods = {
  'accessAddress.get': method(z.void(), accessAddress),
  /** Returns the address as it is stored. */
  'accessAddress.set': method(accessAddress, z.string()),
};
