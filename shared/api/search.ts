import { z } from 'zod';
import { elementName, elementTexts } from '../metadata/elements.ts';
import { method } from './method.ts';

export const recordKind = z.enum(['site', 'page', 'document', 'image', 'media', 'file', 'leftOut', 'harvested']);
export type RecordKind = z.infer<typeof recordKind>;

export const facetName = z.enum(['subject', 'creator', 'code', 'format', 'year', 'seed', 'collection']);
export type FacetName = z.infer<typeof facetName>;

/** A record matches a query if it meets all of its parts. */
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

const hit = viewable.extend({
  number: z.int(),
  seed: z.string(),
  elements: elementTexts,
  isReviewed: z.boolean(),
  isRestricted: z.boolean(),
  snippet,
});
export type Hit = z.infer<typeof hit>;

const facet = z.object({
  name: facetName,
  /** The commonest value comes first. */
  values: z.array(z.object({ value: z.string(), count: z.int() })),
});
export type Facet = z.infer<typeof facet>;

const title = z.object({ number: z.int(), title: z.string() });

export const searchMethods = {
  'search.find': method(searchSchema, z.object({ total: z.int(), hits: z.array(hit) })),
  /** Returns the numbers of all matching records, in order. */
  'search.numbers': method(recordQuery, z.array(z.int())),
  'search.hits': method(z.object({ numbers: z.array(z.int()).max(1000) }), z.array(hit)),
  'search.facets': method(recordQuery, z.array(facet)),
  /** Returns the titles of the latest records, for finding as you type. */
  'search.titles': method(z.object({ limit: z.int().min(1).max(50_000) }), z.array(title)),
};
