import { AudioLines, File, FileText, FileX, Globe, House, Image, Library, type LucideIcon } from 'lucide-react';
import type { Reach } from '../../../shared/api/catalog.ts';
import type { RecordKind } from '../../../shared/api/search.ts';
import { ACCESS, REVIEWED } from '../../../shared/metadata/elements.ts';
import { labelOf, type Template } from '../../../shared/metadata/template.ts';
import { formatCount } from '../../../shared/quantities.ts';

export const KINDS: Record<RecordKind, { one: string; many: string; icon: LucideIcon }> = {
  site: { one: 'Site', many: 'Sites', icon: House },
  page: { one: 'Page', many: 'Pages', icon: Globe },
  document: { one: 'Document', many: 'Documents', icon: FileText },
  image: { one: 'Image', many: 'Images', icon: Image },
  media: { one: 'Sound or video', many: 'Sound and video', icon: AudioLines },
  file: { one: 'Local file', many: 'Local files', icon: File },
  leftOut: { one: 'Left out', many: 'Files left out', icon: FileX },
  harvested: { one: 'Harvested', many: 'Harvested records', icon: Library },
};

const ADMIN_LABELS: Record<string, string> = { [REVIEWED]: 'Reviewed', [ACCESS]: 'Access' };

export function fieldLabel(template: Template, element: string): string {
  return ADMIN_LABELS[element] ?? labelOf(template, element);
}

export function listed(texts: string[]): string {
  return texts.join('; ') || '(nothing)';
}

/** Names the records that a change reaches, such as “30 records, and 29 more that inherit from them”. */
export function reachWords({ records, heirs }: Reach): string {
  const below = `${heirs.toLocaleString('en')} more that ${heirs === 1 ? 'inherits' : 'inherit'}`;
  return formatCount(records, 'record') + (heirs > 0 ? `, and ${below} from ${records === 1 ? 'it' : 'them'}` : '');
}
