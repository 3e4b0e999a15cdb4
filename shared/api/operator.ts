import { z } from 'zod';
import { method } from './method.ts';

/** Identifies who runs the crawls, as sites are told in each request. Either part may be empty. */
export const operator = z.object({
  url: z
    .string()
    .trim()
    .max(300)
    .regex(/^(?:https?:\/\/[!-'*-~]+)?$/, 'Write the web address like https://library.example.org/archiving'),
  email: z
    .string()
    .trim()
    .max(300)
    .regex(/^(?:[!-?A-~]+@[\w.-]+)?$/, 'Write the e-mail address like archive@example.org'),
});
export type Operator = z.infer<typeof operator>;

export const operatorMethods = {
  /** Returns null until the user has filled in the operator dialog. */
  'operator.get': method(z.void(), operator.nullable()),
  'operator.set': method(operator, z.void()),
  /** Returns the name under which the archive notes what the user does. Sites are not told it. */
  'operator.name': method(z.void(), z.object({ name: z.string(), isChosen: z.boolean() })),
  /** An empty name goes back to the one that the system has for the user. */
  'operator.setName': method(z.object({ name: z.string().trim().max(200) }), z.void()),
};
