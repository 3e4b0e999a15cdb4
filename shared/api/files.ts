import { z } from 'zod';
import { method } from './method.ts';

/** Identifies a file that the window has sent to the engine. It can be used once. */
export const upload = z.uuid();

/** Says where to write a file. An existing file is never replaced: the new name gets a number. */
export const destination = z.object({ folder: z.string().min(1).max(4096), name: z.string().trim().min(1).max(200) });
export type Destination = z.infer<typeof destination>;

/** A browser does not know the paths of the files that are picked or dropped, so its window sends their bytes. */
export const fileMethods = {
  'uploads.begin': method(z.object({ name: z.string().max(1000) }), upload),
  'uploads.append': method(z.object({ upload, base64: z.string() }), z.void()),
  'uploads.discard': method(z.object({ upload }), z.void()),
};
