import { z } from 'zod';
import { method } from './method.ts';

/** Who runs the captures, as sites are told in each request. Either part may be empty. */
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
  /** Null until the user has been asked. */
  'operator.get': method(z.void(), operator.nullable()),
  'operator.set': method(operator, z.void()),
};
