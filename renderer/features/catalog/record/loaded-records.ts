// Keeps the records around the open one in the window, so that going on to the next never waits for the engine.
import { create } from 'zustand';
import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { api } from '../../../app/api.ts';
import { notePlace } from '../../../app/place.ts';
import { resetWithArchive } from '../../../app/store.ts';
import { useLoaded } from '../../../ui/queries.ts';

/** Records are asked for in whole steps, so that most moves need no request. */
const AROUND = { step: 10, behind: 10, ahead: 50 };
/** This is a little more than one request brings. Those that are further away would grow stale. */
const MAX_KEPT = 80;

/** `record` is null where the number has none. `request` tells how late the engine was asked. */
type Known = { record: FullRecord | null; request: number };

const useRecords = create<{ byNumber: Map<number, Known> }>(() => ({ byNumber: new Map() }));
let requests = 0;

resetWithArchive(useRecords);

/** Call this as a request is sent. The function that it returns keeps the answer, unless a later one has come first. */
export function noteRequest(): (answer: [number, FullRecord | null][]) => void {
  const place = notePlace();
  const request = ++requests;
  return (answer) => {
    if (!place.isInArchive()) return;
    const byNumber = new Map(useRecords.getState().byNumber);
    for (const [number, record] of answer) {
      if ((byNumber.get(number)?.request ?? 0) > request) continue;
      byNumber.delete(number);
      byNumber.set(number, { record, request });
    }
    useRecords.setState({ byNumber: new Map([...byNumber].slice(-MAX_KEPT)) });
  };
}

/** Records are kept up to date only while the catalog is on the screen. */
export function forgetRecords(): void {
  useRecords.setState({ byNumber: new Map() });
}

export async function loadRecords(numbers: number[]): Promise<void> {
  const keep = noteRequest();
  const records = await api.call('catalog.records', { numbers });
  keep(numbers.map((number) => [number, records.find((record) => record.number === number) ?? null]));
}

/** Returns the record numbered `current`, undefined while it is on its way, or null if there is none. */
export function useRecordAmong(order: number[], current: number | undefined) {
  const start = Math.floor(Math.max(0, order.indexOf(current ?? 0)) / AROUND.step) * AROUND.step;
  const around = order.slice(Math.max(0, start - AROUND.behind), start + AROUND.ahead);
  const wanted = current === undefined || around.includes(current) ? around : [current, ...around];
  const { error } = useLoaded('catalog.records', wanted, loadRecords);
  return { record: useRecords(({ byNumber }) => byNumber.get(current ?? 0)?.record), error };
}
