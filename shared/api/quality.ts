import { z } from 'zod';
import { method, stretch } from './method.ts';
import { part } from './page-in-view.ts';
import { judgement, signOff } from './sign-off.ts';

/** A cause says why the archive lacks something. */
export const cause = z.enum(['blocked', 'cutShort', 'neverAsked', 'outOfScope', 'broken']);
export type Cause = z.infer<typeof cause>;

/** The worst comes first. A note tells of something that the crawl did right, or could not do otherwise. */
export const severity = z.enum(['fault', 'gap', 'note']);

/** Patch takes all findings with `patch`. The others undo a choice of the user's, and so are asked for one by one. */
export const action = z.enum([
  'patch',
  'retry',
  'fetchAnyway',
  'takeAll',
  'deeper',
  'double',
  'lift',
  'resume',
  'exclude',
]);
export type Action = z.infer<typeof action>;

const finding = z.object({
  /** The ID stays the same for as long as the finding stands. */
  id: z.string(),
  seed: z.string(),
  kind: z.enum([
    'seed',
    'changed',
    'unfinished',
    'missing',
    'replay',
    'viewer',
    'flagged',
    'errorPage',
    'quota',
    'depth',
    'plugIn',
    'document',
    'trap',
    'limit',
    'sampled',
    'leftAlone',
  ]),
  cause: cause.nullable(),
  severity,
  title: z.string(),
  remedy: z.string(),
  actions: z.array(action),
  /** These count the addresses that it is about, and the other pages that lack them. */
  count: z.int(),
  pageCount: z.int(),
  /** A person has said that it may stay as it is. */
  isKnown: z.boolean(),
});
export type Finding = z.infer<typeof finding>;

/** `page` is where to look in replay. */
const item = z.object({ url: z.string(), detail: z.string(), page: z.string().nullable() });
export type Item = z.infer<typeof item>;

export const MAX_PAGE_NOTE = 2000;

/** Holds what a reviewer has said of one page of a capture. */
export const pageNote = z.object({
  isFlagged: z.boolean(),
  note: z.string().trim().max(MAX_PAGE_NOTE, 'Keep the note under 2,000 characters'),
});
export type PageNote = z.infer<typeof pageNote>;

const assessment = z.object({
  /** This is when its first page was fetched, which for an import may be long ago. */
  capturedAt: z.number(),
  seeds: z.array(z.string()),
  findings: z.array(finding.extend({ examples: z.array(item) })),
  /** These count the pages that a browser can show, and those whose replay has been checked. */
  pages: z.int(),
  checked: z.int(),
  /** This counts the other pages, which are PDFs, pictures and the like. */
  documents: z.int(),
  checkedAt: z.number().nullable(),
  /** This counts the pages that have yet to be read for error messages and plug-ins. */
  unread: z.int(),
  signOffs: z.array(signOff),
  /** These pages have a flag or a note. The flagged ones come first. */
  notes: z.array(pageNote.extend({ url: z.string(), title: z.string(), seeds: z.array(z.string()) })),
});
export type Assessment = z.infer<typeof assessment>;

/** A proof is a page or document on the contact sheet. */
const proof = pageNote.extend({
  id: z.int(),
  url: z.string(),
  timestamp: z.string(),
  title: z.string(),
  mime: z.string(),
  hasPicture: z.boolean(),
  checkedAt: z.number().nullable(),
  faults: z.array(z.string()),
  /** `remark` says why little could be read of it. */
  document: z.object({ size: z.number(), pages: z.int().optional(), remark: z.string().optional() }).optional(),
});
export type Proof = z.infer<typeof proof>;

const ofCapture = z.object({ capture: z.string() });
const ofFinding = ofCapture.extend({ finding: z.string() });

export const qualityMethods = {
  'quality.assess': method(ofCapture, assessment),
  'quality.readPages': method(ofCapture, z.void()),
  'quality.items': method(ofFinding.extend({ of: z.enum(['items', 'pages']), ...stretch }), z.array(item)),
  /** Goes on with the pages that are unchecked or, if there are none, checks all again. */
  'quality.check': method(ofCapture, z.void()),
  /** These four return what came of it, in a sentence. */
  'quality.patch': method(ofCapture, z.string()),
  'quality.patchPage': method(ofCapture.extend({ page: z.string(), lacks: z.array(part).max(2000) }), z.string()),
  'quality.repair': method(ofFinding.extend({ action }), z.string()),
  /** Fetches one page that was left alone as harmful, or left out of a sample. */
  'quality.fetchAnyway': method(ofCapture.extend({ url: z.string() }), z.string()),
  'quality.setKnown': method(ofFinding.extend({ isKnown: z.boolean() }), z.void()),
  'quality.proofs': method(
    ofCapture.extend({ seeds: z.array(z.string()).nullable(), ...stretch }),
    z.object({ total: z.int(), proofs: z.array(proof) }),
  ),
  'quality.setNote': method(ofCapture.extend({ url: z.string(), ...pageNote.shape }), z.void()),
  /** Returns what the last check found the viewer to show wrongly of the page, or null. */
  'quality.viewerFault': method(ofCapture.extend({ url: z.string() }), z.string().nullable()),
  /** Returns the record whose pages can be drawn in place of what replay cannot show. */
  'quality.document': method(
    z.object({ url: z.string(), timestamp: z.string() }),
    z.object({ version: z.int(), pages: z.int() }).nullable(),
  ),
  /** With no judgement, it takes the sign-off back. */
  'quality.signOff': method(
    ofCapture.extend({ seeds: z.array(z.string()), judgement: judgement.nullable() }),
    z.void(),
  ),
};
