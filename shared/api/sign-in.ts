import { z } from 'zod';
import { method } from './method.ts';

const seeds = z.array(z.string()).min(1);

export const signInMethods = {
  /** Opens a browser at the first seed. Once that is closed, it resolves to whether a sign-in was kept. */
  'signIn.inBrowser': method(z.object({ seeds }), z.boolean()),
  'signIn.closeBrowser': method(z.void(), z.void()),
  /** Stores an account for HTTP authentication. */
  'signIn.withPassword': method(
    z.object({ seeds, user: z.string().max(500), password: z.string().max(500) }),
    z.void(),
  ),
  'signIn.forget': method(z.object({ seeds }), z.void()),
};
