import { useEffect, useState } from 'react';
import type { FullRecord } from '../../../../shared/api/catalog.ts';

const SETTLE_MS = 120;

/** Follows the open record after a moment, since replaying each one that a quick typist passes would hold up the keys. */
export function useSettledRecord(record: FullRecord | null | undefined): FullRecord | null | undefined {
  const [settled, setSettled] = useState(record);
  const isAtOnce = record !== undefined && (!record || !settled || record.id === settled.id);
  if (isAtOnce && record !== settled) setSettled(record);
  useEffect(() => {
    const timer = record && setTimeout(() => setSettled(record), SETTLE_MS);
    return () => clearTimeout(timer ?? undefined);
  }, [record]);
  return settled;
}
