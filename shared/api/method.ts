import { z } from 'zod';

/** These fields select a range of a long list. */
export const stretch = { offset: z.int().min(0), limit: z.int().min(1).max(1000) };

export function method<Input extends z.ZodType, Output extends z.ZodType>(input: Input, output: Output) {
  return { input, output };
}
