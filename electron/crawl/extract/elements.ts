// Knows which attributes of HTML and SVG elements hold addresses.
import { cssMentions } from './css.ts';
import { kindOfRelation, refreshMentions } from './headers.ts';
import type { Attributes } from '../../markup/markup.ts';
import { type Mention, mentionsOf, type ReferenceKind } from './reference.ts';
import { dataAttributeHints, handlerHints } from './script-hints.ts';

const BY_ATTRIBUTE = new Map<string, ReferenceKind>([
  ['src', 'embed'],
  ['lowsrc', 'embed'],
  ['dynsrc', 'embed'],
  ['poster', 'embed'],
  ['background', 'embed'],
  ['manifest', 'embed'],
  ['longdesc', 'link'],
  ['cite', 'link'],
]);
const SVG_EMBEDS = /^(?:image|use|script|feimage|pattern|\w+gradient|font-face-uri|textpath|mpath)$/;
const HOLDS_CSS = /^(?:style|fill|stroke|filter|mask|clip-path|cursor|marker-\w+)$/;
const SHARED_MEDIA =
  /^(?:og:(?:image|audio|video)(?::(?:secure_)?url)?|twitter:image(?::src)?|msapplication-tileimage)$/i;
const PLUG_IN_FILE = /^(?:movie|src|url|filename|file|href|qtsrc)$/i;
const JAVASCRIPT_URL = /^[\0- ]*javascript:/i;
/** Matches the script types that browsers run. Every other type is data. */
const RUNNABLE = /^\s*$|script|module|importmap|speculationrules/i;
/** Documents inside these can bring scripts of their own. */
const NESTS_DOCUMENT = /^(?:iframe|frame|object|embed|fencedframe)$/;
/** Matches plug-in content that cannot reach the page. An SVG's scripts are run in a visit of its own. */
const SELF_CONTAINED = /\.(?:svg|pdf|swf|png|jpe?g|gif|mp[34]|mov|wav|midi?)(?:[?#]|$)/i;

/** A URL may hold commas, so only the comma after it, or after its descriptor, ends a candidate. */
export function srcsetUrls(srcset: string): string[] {
  const urls: string[] = [];
  const candidate = /[\s,]*(\S+)/y;
  for (let match = candidate.exec(srcset); match; match = candidate.exec(srcset)) {
    const word = match[1] ?? '';
    let end = word.length;
    while (word[end - 1] === ',') end--;
    if (end > 0) urls.push(word.slice(0, end));
    if (end < word.length) continue;
    candidate.lastIndex = srcset.indexOf(',', candidate.lastIndex) + 1;
    if (candidate.lastIndex === 0) break;
  }
  return urls;
}

function isJavascriptUrl(value: string): boolean {
  return value.includes(':') && JAVASCRIPT_URL.test(value.slice(0, 200).replace(/[\t\n\r]/g, ''));
}

export function canRunScript(tag: string, attributes: Attributes): boolean {
  if (tag === 'script') return RUNNABLE.test(attributes.type ?? '');
  const isPlugIn =
    (tag === 'object' || tag === 'embed') && SELF_CONTAINED.test(attributes.data ?? attributes.src ?? '');
  if (NESTS_DOCUMENT.test(tag) && !isPlugIn) return true;
  for (const name in attributes) if (name.startsWith('on') || isJavascriptUrl(attributes[name] ?? '')) return true;
  return false;
}

function attributeMentions(tag: string, name: string, value: string): Mention[] {
  if (isJavascriptUrl(value) || name.startsWith('on')) return handlerHints(value);
  const kind = name === 'src' && /^i?frame$/.test(tag) ? 'frame' : BY_ATTRIBUTE.get(name);
  if (kind) return mentionsOf(kind, [value]);
  if (name.endsWith('srcset'))
    return mentionsOf(name.startsWith('data-') ? 'guessedEmbed' : 'embed', srcsetUrls(value));
  if (HOLDS_CSS.test(name)) return cssMentions(value);
  if (name === 'data-src' && /^(?:img|source|video|audio)$/.test(tag)) return mentionsOf('guessedEmbed', [value]);
  return name.startsWith('data-') ? dataAttributeHints(name, value) : [];
}

function plugInMentions({ codebase, classid, code, data, archive }: Attributes): Mention[] {
  // Beside a class ID, the code base is where Internet Explorer got the plug-in itself.
  const folder = codebase && !classid ? codebase.replace(/\/?$/, '/') : '';
  const applet = code && !archive ? `${code.replace(/\.class$/, '').replaceAll('.', '/')}.class` : undefined;
  const files = [data, applet, ...(archive?.split(/[\s,]+/) ?? [])];
  return mentionsOf(
    'embed',
    files.map((file) => (file && !/^(?:\/|\w+:)/.test(file) ? folder + file : file)),
  );
}

function tagMentions(tag: string, attributes: Attributes): Mention[] {
  const href = attributes.href ?? attributes['xlink:href'];
  switch (tag) {
    case 'a':
    case 'area': {
      const method = attributes['data-method'] ?? attributes['data-turbo-method'] ?? 'get';
      const acts = !/^get$/i.test(method) || attributes['data-confirm'] !== undefined;
      return href ? [{ text: href, kind: 'link', acts: acts || undefined }] : [];
    }
    case 'link': {
      const kind = kindOfRelation(attributes.rel, attributes.type);
      return kind ? mentionsOf(kind, [href]) : [];
    }
    case 'meta':
      if (attributes['http-equiv']?.toLowerCase() === 'refresh') return refreshMentions(attributes.content);
      return SHARED_MEDIA.test(attributes.property ?? attributes.name ?? '')
        ? mentionsOf('embed', [attributes.content])
        : [];
    case 'object':
    case 'applet':
      return plugInMentions(attributes);
    case 'param':
      return PLUG_IN_FILE.test(attributes.name ?? '') ? mentionsOf('embed', [attributes.value]) : [];
    default:
      return href && SVG_EMBEDS.test(tag) ? mentionsOf('embed', [href]) : [];
  }
}

export function elementMentions(tag: string, attributes: Attributes): Mention[] {
  const mentions = tagMentions(tag, attributes);
  for (const name in attributes) {
    if (name === 'class' || name === 'id') continue;
    for (const mention of attributeMentions(tag, name, attributes[name] ?? '')) mentions.push(mention);
  }
  if (tag !== 'object' && tag !== 'embed') return mentions;
  return mentions.map((mention) => (/\.svg(?:[?#]|$)/i.test(mention.text) ? { ...mention, kind: 'frame' } : mention));
}
