import { z } from 'zod';
import { elementName, elementTexts } from '../metadata/elements.ts';
import { method } from './method.ts';

export const recordKind = z.enum(['site', 'page', 'document', 'image', 'media', 'file', 'leftOut', 'harvested']);
export type RecordKind = z.infer<typeof recordKind>;

export const facetName = z.enum(['subject', 'creator', 'code', 'format', 'year', 'seed', 'collection']);
export type FacetName = z.infer<typeof facetName>;

/** Tells which versions count. All times are in milliseconds, and inclusive. */
const versionFilter = z.object({
  from: z.number().optional(),
  to: z.number().optional(),
  /** The latest version no longer matches, and the first that did not is from this time or later. */
  removedSince: z.number().optional(),
  /** A version from this time or later matches, and the one before it does not, or there is none. */
  addedSince: z.number().optional(),
});
export type VersionFilter = z.infer<typeof versionFilter>;

/** A record matches a query if it meets all of its parts, and has one of the chosen values of each facet. */
export const recordQuery = z.object({
  text: z.string().default(''),
  facets: z
    .array(z.object({ name: facetName, value: z.string() }))
    .max(50)
    .default([]),
  kind: recordKind.optional(),
  isReviewed: z.boolean().optional(),
  /** A record matches if at least one of these elements has no value. */
  lacking: z.array(elementName).max(200).optional(),
  /** One of these seeds must hold a version of the record. */
  seeds: z.array(z.string()).max(200).optional(),
  collection: z.string().optional(),
  /** Without this, a search looks in all versions, and a list of numbers in each record's current one. */
  versions: versionFilter.optional(),
  /** Copies of a page, and pages that have the words only in their menus, are then hits of their own. */
  isUnfolded: z.boolean().optional(),
});
export type RecordQuery = z.infer<typeof recordQuery>;

const searchOrder = z.enum(['relevance', 'number', 'title', 'newest']);
export type SearchOrder = z.infer<typeof searchOrder>;

export const searchSchema = recordQuery.extend({
  order: searchOrder.default('relevance'),
  offset: z.int().min(0).default(0),
  limit: z.int().min(0).max(1000).default(20),
});
export type Search = z.input<typeof searchSchema>;

const snippet = z.array(z.object({ text: z.string(), isMatch: z.boolean() }));
export type Snippet = z.infer<typeof snippet>;

/** Holds what is needed to show a record's object. */
export const viewable = z.object({
  id: z.string(),
  kind: recordKind,
  title: z.string(),
  url: z.string(),
  /** The timestamp is that of the latest capture. */
  timestamp: z.string(),
  mime: z.string(),
  pages: z.int().optional(),
});
export type Viewable = z.infer<typeof viewable>;

/** Tells which of a page's versions match. The moments are timestamps. */
const history = z.object({
  versions: z.int(),
  matching: z.int(),
  first: z.string(),
  last: z.string(),
  /** This is the first capture that no longer matched, if the latest does not. */
  removed: z.string().optional(),
  /** The record describes the version of this moment. */
  current: z.string(),
});
export type History = z.infer<typeof history>;

/** In a search, a hit has the address, timestamp and title of its latest version that matches. */
const hit = viewable.extend({
  number: z.int(),
  seed: z.string(),
  elements: elementTexts,
  isReviewed: z.boolean(),
  isRestricted: z.boolean(),
  snippet,
  history: history.optional(),
  /** So many copies of the page match too. */
  copies: z.int().default(0),
  isInMenus: z.boolean().default(false),
  isOcr: z.boolean().default(false),
});
export type Hit = z.infer<typeof hit>;

const facet = z.object({
  name: facetName,
  /** The commonest value comes first. */
  values: z.array(z.object({ value: z.string(), count: z.int() })),
});
export type Facet = z.infer<typeof facet>;

/** A period is a day, a month or a year in this computer's time zone. */
const period = z.object({ unit: z.enum(['day', 'month', 'year']), from: z.number(), to: z.number(), hits: z.int() });
export type Period = z.infer<typeof period>;

const results = z.object({
  total: z.int(),
  /** So many more records match, as copies or through their menus. */
  folded: z.int(),
  hits: z.array(hit),
});
export type Results = z.infer<typeof results>;

const scanning = z.object({
  /** OCR has yet to read so many files. */
  waiting: z.int(),
  isPaused: z.boolean(),
  languages: z.array(z.object({ code: z.string(), isAdded: z.boolean() })),
});
export type Scanning = z.infer<typeof scanning>;

const title = z.object({ number: z.int(), title: z.string() });

export const searchMethods = {
  'search.find': method(searchSchema, results),
  'search.hits': method(z.object({ numbers: z.array(z.int()).max(1000) }), z.array(hit)),
  'search.facets': method(recordQuery, z.array(facet)),
  /** Counts the hits that have a matching version in each period, from the first to the last. */
  'search.timeline': method(recordQuery, z.array(period)),
  'search.scanning': method(z.void(), scanning),
  'search.pauseScanning': method(z.object({ isPaused: z.boolean() }), z.void()),
  'search.addLanguage': method(z.object({ upload: z.string() }), z.object({ code: z.string() })),
  'search.removeLanguage': method(z.object({ code: z.string() }), z.void()),
  /** Returns the titles of the latest records, for finding as you type. */
  'search.titles': method(z.object({ limit: z.int().min(1).max(50_000) }), z.array(title)),
};
