import { z } from 'zod';
import { destination, upload } from './files.ts';
import { method } from './method.ts';
import { letter } from './seeds.ts';

export const permissionMethods = {
  /** Copies a file into the archive, and returns what a seed's row names it by. */
  'letters.keep': method(z.object({ upload }), letter),
  /** Returns the path of the copy. */
  'letters.save': method(z.object({ letter, to: destination }), z.string()),
};
