// Parses one line of a crawl.log, as Heritrix 1 and 3 and Stillweb write it.

export interface LogLine {
  status: number;
  size: number;
  url: string;
  /** The hop path of a seed is empty. */
  hops: string;
  via: string;
  mime: string;
  /** This is when the fetch began or, if there was none, when the line was written. */
  time: number;
  millis: number;
  /** This is the source tag, which names the seed. */
  source: string;
  annotations: string;
}

const COLUMNS = new RegExp(
  [
    /^\s*(\d{4}-(?:0\d|1[0-2])-[0-3]\dT[0-2]\d:[0-5]\d:[0-5]\d\S*|\d{17})/,
    /(-?\d{1,9})/,
    /(-|\d{1,15})/,
    /(\S+)/,
    /(\S+)/,
    /(\S+)/,
    // A type is as the site sent it: it may be empty, or have a space before its parameters. The thread follows.
    /(?:(?=\S)([^\s;]*)(?:;\S*(?:\s+[\w-]+=\S*)?)?\s+)?\S+/,
    /(?:-|(\d{17})(?:[+;](-?\d{1,12}))?)/,
    /\S+(?:\s+(\S+))?(?:\s+(\S+))?/,
  ]
    .map(({ source }) => source)
    .join('\\s+'),
);

/** Reads yyyyMMddHHmmssSSS. */
function timeOfDigits(digits: string): number {
  const part = (from: number, to: number) => {
    let value = 0;
    for (let at = from; at < to; at++) value = value * 10 + digits.charCodeAt(at) - 48;
    return value;
  };
  return Date.UTC(part(0, 4), part(4, 6) - 1, part(6, 8), part(8, 10), part(10, 12), part(12, 14), part(14, 17));
}

function given(column: string | undefined): string {
  return column === undefined || column === '-' ? '' : column;
}

export function parseLogLine(text: string): LogLine | undefined {
  const columns = COLUMNS.exec(text);
  if (!columns) return undefined;
  const [, logged = '', status, size, url = '', hops, via, mime = '', began, millis, eleventh, twelfth] = columns;
  const time = began || !logged.includes('T') ? timeOfDigits(began ?? logged) : Date.parse(logged);
  if (Number.isNaN(time)) return undefined;
  // Early logs have no source tag, and their annotations stand in its place.
  const hasSource = twelfth !== undefined || /^https?:/.test(eleventh ?? '');
  return {
    status: Number(status),
    size: Number(given(size)),
    url,
    hops: given(hops),
    via: given(via),
    mime: mime.toLowerCase(),
    time,
    millis: Math.max(0, Number(millis ?? 0)),
    source: hasSource ? given(eleventh) : '',
    annotations: given(hasSource ? twelfth : eleventh),
  };
}
