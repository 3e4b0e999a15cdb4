/** Returns the 14 UTC digits by which web archives name a moment. */
export function toTimestamp(time: number): string {
  return new Date(time).toISOString().replace(/\D/g, '').slice(0, 14);
}

/** A timestamp that is cut short stands for the end of its period, so `2026` finds that year's last capture. */
export function fromTimestamp(timestamp: string): number {
  const [year = 9999, month = 12, day, hour = 23, minute = 59, second = 59] = (
    timestamp.slice(0, 14).match(/^\d{4}|\d{2}/g) ?? []
  ).map(Number);
  return day === undefined
    ? Date.UTC(year, month, 0, hour, minute, second)
    : Date.UTC(year, month - 1, day, hour, minute, second);
}

/** Formats a time as 2026-05-04, in UTC. */
export function isoDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** Formats a time as 2026-05-04T09:12:45Z. */
export function isoSeconds(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}
