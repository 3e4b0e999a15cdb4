import type { Fields } from '../../warc/http-head.ts';
import { type Mention, mentionsOf, type ReferenceKind } from './reference.ts';

const EMBEDDED = /stylesheet|icon|manifest|preload|image_src|startup-image|^search$/;
/** These name servers and services, not content. */
const IGNORED =
  /preconnect|dns-prefetch|pingback|webmention|edituri|openid|_endpoint|profile|api\.w\.org|shortlink|\bhub\b/;

/** Tells what kind of reference a `<link>` element or Link header makes. */
export function kindOfRelation(relation = '', type = ''): ReferenceKind | undefined {
  const rel = relation.toLowerCase();
  if (EMBEDDED.test(rel) || /rss|atom|feed\+json/i.test(type)) return 'embed';
  if (rel.includes('prefetch') && !rel.includes('dns')) return 'guessedEmbed';
  if (rel.includes('sitemap')) return 'sitemap';
  return IGNORED.test(rel) || /oembed|json/i.test(type) ? undefined : 'link';
}

/** Reads `5; url=next.html`, of a Refresh header or its `<meta>` twin. */
export function refreshMentions(content: string | undefined): Mention[] {
  // A page that only reloads itself at once is waiting for a cookie.
  if (/^\s*\d\s*(?:;\s*)?$/.test(content ?? '')) return [{ text: '', kind: 'redirect' }];
  const target = content?.match(/^\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?(.+)$/is)?.[1]?.trim();
  const quote = target?.match(/^["']/)?.[0];
  return mentionsOf('redirect', [quote ? target?.slice(1).split(quote)[0] : target]);
}

export function headerMentions(fields: Fields): Mention[] {
  const links = fields.all('link').flatMap((header) => [...header.matchAll(/<([^<>]*)>((?:"[^"]*"|[^<"])*)/g)]);
  return [
    ...links.flatMap(([, target, parameters = '']) => {
      const parameter = (name: string) =>
        parameters.match(new RegExp(`;\\s*${name}\\s*=\\s*("[^"]*"|[^;,]*)`, 'i'))?.[1];
      const kind = kindOfRelation(parameter('rel'), parameter('type'));
      return kind ? mentionsOf(kind, [target]) : [];
    }),
    ...refreshMentions(fields.get('refresh')),
  ];
}
