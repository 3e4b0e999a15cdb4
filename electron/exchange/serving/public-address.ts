// Exported records link to their replay at the public address, so that belongs to the archive and moves with it.
import { servingSettings } from '../../../shared/api/serving.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Profile } from '../../profile/profile.ts';

const [KIND, KEY] = ['serving', 'publicUrl'];

function inJournal({ journal }: Archive): string | undefined {
  const entry = journal.entries.latest(KIND, KEY);
  return entry && journal.read(entry, servingSettings.shape.publicUrl);
}

/** Returns an empty text if there is none. An archive of format 1 has it in the profile, under its path. */
export function publicAddressOf(archive: Archive, profile?: Profile): string {
  return inJournal(archive) ?? profile?.settings.serving?.[archive.path]?.publicUrl ?? '';
}

export function savePublicAddress(archive: Archive, value: string): void {
  const replaced = inJournal(archive) ?? '';
  if (value !== replaced) archive.journal.append([{ kind: KIND, key: KEY, value, replaced }]);
}
