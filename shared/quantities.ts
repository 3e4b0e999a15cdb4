const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  const value = bytes / 1000 ** power;
  return `${value.toFixed(power > 0 && value < 100 ? 1 : 0)} ${BYTE_UNITS[power]}`;
}

/** The formatter is made once, on first use, since making one costs far more than using it. */
let counts: Intl.NumberFormat | undefined;

export function formatCount(count: number, one: string, many = `${one}s`): string {
  counts ??= new Intl.NumberFormat('en');
  return `${counts.format(count)} ${count === 1 ? one : many}`;
}

export function formatDuration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds} s`;
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

interface Estimate {
  pages: number;
  bytes: number;
  ms: number;
  isAtLeast: boolean;
}

export function describeEstimate({ pages, bytes, ms, isAtLeast }: Estimate): string {
  return `${isAtLeast ? 'at least ' : ''}${formatCount(pages, 'page')}, ${formatBytes(bytes)} and ${formatDuration(ms)}`;
}
