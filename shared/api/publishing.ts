import { z } from 'zod';
import { exportSummary } from './exports.ts';
import { method } from './method.ts';

const signKind = z.enum(['cv', 'address', 'telephone', 'identity', 'position']);

export const SIGN_WORDS: Record<z.infer<typeof signKind>, string> = {
  cv: 'CV',
  address: 'Home address',
  telephone: 'Private telephone',
  identity: 'Identity number or date of birth',
  position: 'Place of a photograph',
};

const personalSign = z.object({ kind: signKind, excerpt: z.string() });
export type PersonalSign = z.infer<typeof personalSign>;

/** The address and the timestamp are those of a version that has a sign. */
const sweptRecord = z.object({
  id: z.string(),
  title: z.string(),
  url: z.string(),
  timestamp: z.string(),
  signs: z.array(personalSign),
});
export type SweptRecord = z.infer<typeof sweptRecord>;

/** Without collections, all that is open is published. */
const publishedPart = z.object({ collections: z.array(z.string()).optional(), isAcceptedOnly: z.boolean() });
export type PublishedPart = z.infer<typeof publishedPart>;

export const publishing = publishedPart.extend({ folder: z.string().trim().min(1).max(4096) });
export type Publishing = z.infer<typeof publishing>;

export const lastPublished = publishing.extend({ at: z.number() });

export const publishingMethods = {
  /** Returns null if this archive has not been published from this computer. */
  'publishing.last': method(z.void(), lastPublished.nullable()),
  'publishing.sweep': method(publishedPart, z.array(sweptRecord)),
  'publishing.publish': method(publishing, exportSummary),
  /** Opens the folder that was last published in a window of its own. */
  'publishing.preview': method(z.void(), z.void()),
};
