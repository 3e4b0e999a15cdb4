import { z } from 'zod';
import { method } from './method.ts';
import { MAX_SEEDS } from './seeds.ts';

export const MAX_SUGGESTIONS = 2000;
/** Pages beyond these are listed under the words of their link. */
export const MAX_PAGES_OPENED = 300;

const finding = z.object({
  url: z.string(),
  outcome: z.enum(['reachable', 'redirected', 'blocked', 'failed']),
  finding: z.string(),
  problems: z.string(),
});
export type Finding = z.infer<typeof finding>;

const suggestion = z.object({
  url: z.string(),
  title: z.string(),
  /** This is the text of the link to the page. */
  label: z.string(),
  /** The page is this many links away from the home page. */
  level: z.int(),
});
export type Suggestion = z.infer<typeof suggestion>;

const progress = z.object({ isRunning: z.boolean(), done: z.int(), total: z.int(), error: z.string().nullable() });
export type Progress = z.infer<typeof progress>;

/** One survey and one search run at a time: a start ends the one before it. A stop resolves once all is quiet. */
export const surveyMethods = {
  /** Each row is saved as soon as it has been looked at. */
  'survey.start': method(z.object({ urls: z.array(z.string()).max(MAX_SEEDS) }), z.void()),
  'survey.progress': method(z.object({ from: z.int().min(0) }), progress.extend({ findings: z.array(finding) })),
  'survey.stop': method(z.void(), z.void()),

  'suggest.start': method(z.object({ home: z.string() }), z.void()),
  'suggest.progress': method(z.void(), progress.extend({ pages: z.array(suggestion), isCut: z.boolean() })),
  'suggest.stop': method(z.void(), z.void()),
};
