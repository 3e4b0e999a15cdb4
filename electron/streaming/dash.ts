import type { Element, ParentNode } from 'domhandler';
import { isTag } from 'domhandler';
import { textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';
import { chooseRendition } from './rendition.ts';

export const MAX_SEGMENTS = 100_000;

export function isDash(text: string): boolean {
  return /<MPD[\s>]/.test(text.slice(0, 2000));
}

function children(parent: ParentNode | undefined, name: string): Element[] {
  return parent?.children.filter((node): node is Element => isTag(node) && node.name === name) ?? [];
}

function parse(manifest: string): Element | undefined {
  return children(parseDocument(manifest, { xmlMode: true, withStartIndices: true, withEndIndices: true }), 'MPD')[0];
}

function chosenOf(set: Element): Element | undefined {
  const offers = children(set, 'Representation').map((element) => ({
    element,
    height: Number(element.attribs.height ?? 0),
    bandwidth: Number(element.attribs.bandwidth ?? 0),
  }));
  return chooseRendition(offers)?.element;
}

/** Returns the manifest with one representation left in each adaptation set. */
export function narrowDash(manifest: string): string {
  const sets = children(parse(manifest), 'Period').flatMap((period) => children(period, 'AdaptationSet'));
  let narrowed = '';
  let from = 0;
  for (const set of sets) {
    const chosen = chosenOf(set);
    for (const other of children(set, 'Representation').filter((element) => element !== chosen)) {
      narrowed += manifest.slice(from, other.startIndex ?? from);
      from = (other.endIndex ?? from) + 1;
    }
  }
  return narrowed + manifest.slice(from);
}

/** Reads an ISO 8601 duration such as `PT1H2M3.5S`. */
function seconds(duration: string | undefined): number | undefined {
  const parts = duration?.match(/^P(?:0Y)?(?:0M)?(?:([\d.]+)D)?(?:T(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?)?$/);
  return parts
    ? [86_400, 3600, 60, 1].reduce((sum, unit, at) => sum + unit * Number(parts[at + 1] ?? 0), 0)
    : undefined;
}

function fill(template: string, values: Record<string, string | number | undefined>): string {
  return template.replace(/\$(\w*)(?:%0(\d{1,2})d)?\$/g, (_whole, name: string, width?: string) => {
    return name === '' ? '$' : String(values[name] ?? '').padStart(Number(width ?? 0), '0');
  });
}

/** Yields the start of each segment, in the template's own units. */
function* segmentTimes(template: Element['attribs'], timeline: Element | undefined, length: number): Generator<number> {
  const offset = Number(template.presentationTimeOffset ?? 0);
  const end = offset + length * Number(template.timescale ?? 1);
  const runs = timeline ? children(timeline, 'S').map(({ attribs }) => attribs) : [{ d: template.duration, r: '-1' }];
  let time = timeline ? 0 : offset;
  for (const [at, run] of runs.entries()) {
    const { t, d, r } = run as Partial<Record<string, string>>;
    const next = (runs[at + 1] as Partial<Record<string, string>> | undefined)?.t;
    time = Number(t ?? time);
    const count = Number(r) < 0 ? Math.ceil((Number(next ?? end) - time) / Number(d) - 1e-9) : Number(r ?? 0) + 1;
    for (let made = 0; made < count; made++, time += Number(d)) yield time;
  }
}

/** `levels` run from the period down to the representation; each inherits from those above it. */
function* segmentsOf(levels: Element[], length: number): Generator<string | undefined> {
  const inherited = (name: string) => levels.flatMap((level) => children(level, name));
  const templates = inherited('SegmentTemplate');
  const list = inherited('SegmentList').at(-1);
  for (const holder of [...inherited('SegmentBase'), ...inherited('SegmentList')]) {
    yield children(holder, 'Initialization')[0]?.attribs.sourceURL;
  }
  if (list) return yield* children(list, 'SegmentURL').map(({ attribs }) => attribs.media ?? '');
  if (templates.length === 0) return yield '';

  const template = Object.assign({}, ...templates.map(({ attribs }) => attribs)) as Element['attribs'];
  const { id, bandwidth } = levels.at(-1)?.attribs ?? {};
  const values = { RepresentationID: id, Bandwidth: bandwidth };
  if (template.initialization) yield fill(template.initialization, values);
  if (!template.media) return;
  const timeline = templates.flatMap((element) => children(element, 'SegmentTimeline')).at(-1);
  let number = Number(template.startNumber ?? 1);
  for (const time of segmentTimes(template, timeline, length)) {
    yield fill(template.media, { ...values, Number: number++, Time: time });
  }
}

/** Lists the segments of one representation of each adaptation set, up to `MAX_SEGMENTS`. */
export function dashAddresses(manifest: string, url: string): string[] {
  const root = parse(manifest);
  if (!root) return [];
  const resolve = (base: string, path: string) => URL.parse(path, base)?.href ?? base;
  const periods = children(root, 'Period');
  const addresses: string[] = [];
  let start = 0;
  for (const [at, period] of periods.entries()) {
    start = seconds(period.attribs.start) ?? start;
    const end = seconds(periods[at + 1]?.attribs.start ?? root.attribs.mediaPresentationDuration) ?? start;
    const length = seconds(period.attribs.duration) ?? end - start;
    start += length;
    for (const set of children(period, 'AdaptationSet')) {
      const chosen = chosenOf(set);
      if (!chosen) continue;
      const bases = [root, period, set, chosen].flatMap((level) => children(level, 'BaseURL').slice(0, 1));
      const base = bases.map((element) => textContent(element).trim()).reduce(resolve, url);
      for (const segment of segmentsOf([period, set, chosen], length)) {
        if (addresses.length >= MAX_SEGMENTS) return addresses;
        if (segment !== undefined) addresses.push(resolve(base, segment));
      }
    }
  }
  return addresses;
}
