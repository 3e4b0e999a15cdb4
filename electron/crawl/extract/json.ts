import { z } from 'zod';
import { type Mention, mentionsOf } from './reference.ts';

const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const images = optional(z.array(z.object({ src: optional(z.string()) })));
const link = optional(z.string());

const document = z.object({
  icons: images,
  screenshots: images,
  start_url: link,
  shortcuts: optional(z.array(z.object({ url: link, icons: images }))),
  version: link,
  items: optional(z.array(z.object({ url: link }))),
});

function parse(text: string) {
  try {
    return document.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Reads web app manifests and JSON feeds. What other JSON means, only its page's script knows. */
export function jsonMentions(text: string): Mention[] {
  const json = /"(?:icons|start_url)"|jsonfeed\.org/.test(text) ? parse(text) : undefined;
  if (!json) return [];
  const shortcuts = json.shortcuts ?? [];
  const pictures = [json.icons, json.screenshots, ...shortcuts.map(({ icons }) => icons)].flat();
  const items = json.version?.includes('jsonfeed') ? (json.items ?? []) : [];
  return [
    ...mentionsOf(
      'embed',
      pictures.map((picture) => picture?.src),
    ),
    ...mentionsOf('link', [json.start_url, ...[...shortcuts, ...items].map(({ url }) => url)]),
  ];
}
