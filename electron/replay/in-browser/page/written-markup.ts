// Rewrites the markup that a script writes, with no change to its structure.
import { type Attribute, attributeOf, type MarkupRewriter, type StartTag, scriptKindOf } from '../rewriting/markup.ts';
import { rewriteCode } from './scripts.ts';
import type { Wombat } from './wombat.ts';

const HOLDS_URL = /^(?:src|href|xlink:href|action|formaction|poster|background)$/;
/** These would refuse a rewritten file. */
const CHECKS_FILE = /^(?:integrity|crossorigin)$/;
const SCRIPT_URL = /^(\s*javascript:)(.*)/is;

function decode(value: string): string {
  const parsed = new DOMParser().parseFromString(`<p title="${value.replaceAll('"', '&quot;')}">`, 'text/html');
  return parsed.querySelector('p')?.title ?? value;
}

function rewrittenValue(wombat: Wombat, { name, value }: Attribute, tag: StartTag): string {
  if (name === 'style') return wombat.rewriteStyle(value);
  if (name === 'srcset') return wombat.rewriteSrcset(value);
  if (/^on[a-z]+$/.test(name)) return rewriteCode(wombat, value, { inline: true });
  if (!HOLDS_URL.test(name)) return value;
  const [, scheme, code] = value.match(SCRIPT_URL) ?? [];
  if (code !== undefined) return scheme + rewriteCode(wombat, code, { inline: true });
  const isModule = tag.tagName === 'script' && scriptKindOf(attributeOf(tag, 'type')) === 'module';
  if (isModule) return wombat.rewriteUrl(wombat.resolveRelUrl(value), false, 'esm_');
  return wombat.rewriteUrl(value, false, /^i?frame$/.test(tag.tagName) ? 'if_' : 'mp_');
}

export function markupRewriter(wombat: Wombat): MarkupRewriter {
  return {
    decode,
    startTag(tag) {
      for (const attribute of tag.attrs) {
        const isPolicy = attribute.name === 'http-equiv' && /^content-security-policy$/i.test(attribute.value);
        if (isPolicy || CHECKS_FILE.test(attribute.name)) attribute.name = `_${attribute.name}`;
        else attribute.value = rewrittenValue(wombat, attribute, tag);
      }
    },
    content(text, tag) {
      if (tag.tagName === 'style') return wombat.rewriteStyle(text);
      const kind = scriptKindOf(attributeOf(tag, 'type'));
      return kind ? rewriteCode(wombat, text, { isModule: kind === 'module' }) : text;
    },
  };
}
