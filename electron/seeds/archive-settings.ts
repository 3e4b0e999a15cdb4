// The journal's latest entry of its kind says which institution keeps the archive, and which preset it has.
import { type Institution, institution } from '../../shared/api/collections.ts';
import { type Preset, preset } from '../../shared/api/sheet.ts';
import { EARLIEST_PRESET } from '../../shared/sheet/presets.ts';
import type { Journal } from '../archive/journal/journal.ts';

const KEY = 'archive';

export function institutionOf(journal: Journal): Institution {
  const entry = journal.entries.latest('institution', KEY);
  return (entry && journal.read(entry, institution)) ?? institution.parse({});
}

export function saveInstitution(journal: Journal, value: Institution): void {
  journal.append([{ kind: 'institution', key: KEY, value, replaced: institutionOf(journal) }]);
}

export function presetOf(journal: Journal): Preset {
  const entry = journal.entries.latest('preset', KEY);
  return (entry && journal.read(entry, preset)) ?? EARLIEST_PRESET;
}

export function savePreset(journal: Journal, value: Preset): void {
  journal.append([{ kind: 'preset', key: KEY, value, replaced: presetOf(journal) }]);
}
