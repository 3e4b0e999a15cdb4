import { z } from 'zod';
import { crawlKind, timeSpan } from './crawls.ts';
import { loggedExport } from './export-log.ts';
import { method } from './method.ts';
import { lastCapture, passedOver, seedStatus } from './seeds.ts';
import { seedSettings } from './settings.ts';
import { signOff } from './sign-off.ts';

/** The statuses stand in the order in which a site may go through them. */
export const siteStatus = z.enum([
  'planned',
  'surveyed',
  'unreachable',
  'tested',
  'capturing',
  'failed',
  'blocked',
  'stopped',
  'incomplete',
  'limited',
  'captured',
  'imported',
  'reviewed',
  'rejected',
  'gaps',
  'accepted',
  'paused',
  'expired',
  'refused',
  'retired',
]);
export type SiteStatus = z.infer<typeof siteStatus>;

/** A site is a seed of the spreadsheet, or one that only a crawl names. */
const site = z.object({
  url: z.string(),
  /** The name is empty if neither its row nor its home page gives one that tells it from the others. */
  name: z.string(),
  collections: z.array(z.string()),
  formerUrls: z.array(z.string()),
  status: siteStatus,
  passedOver: passedOver.nullable(),
  /** This is null for a site that has no schedule, has had no full capture, or is passed over or retired. */
  dueAt: z.number().nullable(),
  lastCapture: lastCapture.nullable(),
});
export type Site = z.infer<typeof site>;

/** Describes the site's part of one crawl, with that crawl's patches. */
const siteCrawl = z.object({
  id: z.string(),
  /** The crawl names the site by the address that it had then. */
  seed: z.string(),
  kind: crawlKind,
  captured: timeSpan,
  status: seedStatus,
  pages: z.int(),
  /** This is the site's share of the room that the crawl takes on disk. */
  bytes: z.number(),
  isWithdrawn: z.boolean(),
  signOff: signOff.optional(),
  /** This is the latest deposit that holds it. `isOutdated` is set if it has grown since. */
  deposit: loggedExport.pick({ at: true, identifier: true }).extend({ isOutdated: z.boolean() }).optional(),
});
export type SiteCrawl = z.infer<typeof siteCrawl>;

const siteDetails = site.extend({
  /** A site that has no row in the spreadsheet has no settings. */
  settings: seedSettings.optional(),
  /** This is the latest version of the page that its address leads to. */
  home: z.object({ id: z.int(), url: z.string(), timestamp: z.string(), mime: z.string() }).optional(),
  /** This is the number of the home page's record. */
  record: z.int().optional(),
  /** The crawl with the latest content comes first. */
  crawls: z.array(siteCrawl),
});
export type SiteDetails = z.infer<typeof siteDetails>;

export const siteMethods = {
  'sites.list': method(z.void(), z.array(site)),
  /** Returns null for an address that is no site of this archive. A former address gives the site as it is now. */
  'sites.details': method(z.object({ url: z.string() }), siteDetails.nullable()),
};
