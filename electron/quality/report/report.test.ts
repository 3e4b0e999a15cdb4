import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { choirLog, logLine } from '../../../e2e/harness/crawl-log.ts';
import { scratch } from '../../../e2e/harness/scratch.ts';
import { histogram } from '../../../shared/report/charts.ts';
import { percentages } from '../../../shared/report/shares.ts';
import { domainOf, LogTable } from './log-table.ts';
import { REPORT_FORMATS } from './formats/formats.ts';
import { parseLogLine } from '../../crawl/folder/log-line.ts';
import { reportOfLog } from './log-report.ts';
import { Tracing } from './tracing.ts';

const CHOIR = 'http://www.choir.example/';

function reportOf(content) {
  const path = join(scratch(), 'crawl.log');
  writeFileSync(path, content);
  return reportOfLog(path);
}

const written = (report, format) => [...REPORT_FORMATS[format](report)].join('');
const jsonOf = async (content) => JSON.parse(written(await reportOf(content), 'json'));

function traced(lines) {
  const table = new LogTable();
  for (const line of lines) table.add(parseLogLine(logLine(line)));
  return new Tracing(table);
}

describe('a line', () => {
  const url = 'http://a.example/';

  test('is timed by its fetch or, if there was none, by its logging', () => {
    expect(parseLogLine(logLine({ url }))).toMatchObject({ time: Date.parse('2024-01-02T03:04:05.006Z'), millis: 7 });
    expect(parseLogLine(logLine({ url, began: '-' }))).toMatchObject({
      time: Date.parse('2024-01-02T03:04:06Z'),
      millis: 0,
    });
  });

  test('may lack the source tag, end in JSON, or have parameters in its type', () => {
    const early = logLine({ url, source: '3t,duplicate:digest', annotations: '' });
    expect(parseLogLine(early)).toMatchObject({ source: '', annotations: '3t,duplicate:digest' });
    expect(parseLogLine(`${logLine({ url, source: url })} {"a": "duplicate"}`)).toMatchObject({
      source: url,
      annotations: '',
    });
    for (const mime of ['Text/HTML;charset=utf-8', 'text/html; charset=utf-8'])
      expect(parseLogLine(logLine({ url, mime }))).toMatchObject({ mime: 'text/html', millis: 7 });
  });

  test('that is damaged anywhere is refused, or has figures that can be added', () => {
    const line = logLine({ url });
    fc.assert(
      fc.property(fc.nat(line.length), fc.nat(20), fc.string(), (at, cut, junk) => {
        const parsed = parseLogLine(line.slice(0, at) + junk + line.slice(at + cut));
        if (parsed) expect([parsed.size, parsed.millis, parsed.time, parsed.status].every(Number.isFinite)).toBe(true);
      }),
    );
  });
});

test('domains are the registered ones', () => {
  const urls = [
    'https://a.b.bbc.co.uk:8/x',
    'http://me.blogspot.com/',
    'http://u:p@10.0.0.1/',
    'dns:a.org',
    'mailto:x',
  ];
  expect(urls.map(domainOf)).toEqual(['bbc.co.uk', 'me.blogspot.com', '10.0.0.1', 'DNS', 'no host']);
});

describe('tracing', () => {
  const shortened = (hops) => (hops.length > 50 ? `${hops.length - 50}+${hops.slice(-50)}` : hops || '-');
  const step = fc.record({
    back: fc.constantFrom(1, 1, 1, 1, 1, 1, 1, 1, 1, 2),
    hop: fc.constantFrom('L', 'E', 'R', 'X'),
  });

  test('finds every seed in any order and at any depth, and none beyond a lost line', () => {
    fc.assert(
      fc.property(fc.array(step, { maxLength: 150, size: 'max' }), fc.nat(300), (steps, lost) => {
        const nodes = [0, 1].map((at) => ({ url: `http://s${at}.example/`, path: '', seed: `http://s${at}.example/` }));
        for (const { back, hop } of steps) {
          const parent = nodes.at(-back);
          const seed = parent === nodes[lost] && parent.path !== '' ? '' : parent.seed;
          nodes.push({ url: `http://x.example/${nodes.length}`, path: parent.path + hop, via: parent.url, seed });
        }
        const logged = nodes.filter((_node, at) => at !== lost).reverse();
        const tracing = traced(logged.map((node) => ({ ...node, hops: shortened(node.path) })));
        expect(tracing.seeds).toEqual(logged.map(({ seed }) => seed));
      }),
    );
  });

  test('takes the source tag first, and ends at referrers that go round', () => {
    const tracing = traced([
      { url: 'http://a.example/', hops: 'LL', via: 'http://b.example/', source: 'list-7' },
      { url: 'http://b.example/', hops: 'LLL', via: 'http://a.example/' },
      { url: 'http://c.example/', hops: 'LL', via: 'http://c.example/' },
    ]);
    expect(tracing.seeds).toEqual(['list-7', 'list-7', '']);
    expect([0, 1, 2].map((line) => tracing.trailTo(line).length)).toEqual([3, 3, 2]);
  });
});

describe('a report', () => {
  test('shows a seed that spent its quota on another domain', async () => {
    const { totals, seeds, unattributed, statusCodes, quotas } = await jsonOf(choirLog());
    expect(totals).toMatchObject({
      count: 22,
      uniqueCount: 21,
      bytes: 10_025_269,
      uniqueBytes: 10_023_269,
      millis: 147,
    });
    expect(Object.keys(seeds)).toEqual([CHOIR, 'http://club.example/']);
    expect(seeds[CHOIR]).toMatchObject({
      count: 19,
      overQuota: 1,
      mostlyFrom: 'films.example',
      duplicates: { count: 1 },
    });
    expect(seeds[CHOIR].domains).toMatchObject({
      'films.example': { count: 15, countPercent: 78.9, bytesPercent: 99.9 },
      'choir.example': { count: 3, countPercent: 15.8, bytesPercent: 0.1 },
      DNS: { count: 1, countPercent: 5.3, bytesPercent: 0 },
    });
    expect(unattributed.count).toBe(1);
    expect(statusCodes[-5003].description).toBe('Over a quota');
    expect(quotas).toEqual([{ unit: 'bytes', value: 10_000_000, isEstimate: true }]);
  });

  test('has as many lines behind each number as it says', async () => {
    const report = await reportOf(choirLog());
    for (const division of ['statusCodes', 'mimeTypes', 'sizeHisto', 'registeredDomains', 'seeds']) {
      for (const { key, count, uniqueCount } of report.overview[division]) {
        const selection = { [division]: division === 'seeds' ? [key] : key };
        expect(report.select(selection, 'logged')).toHaveLength(count);
        expect(report.select({ ...selection, isDuplicate: false }, 'largest')).toHaveLength(uniqueCount);
      }
    }
  });

  test('is the same however the log was saved', async () => {
    const log = choirLog();
    const halves = [log.slice(0, 999), log.slice(999)].map((half) => gzipSync(half));
    const forms = [
      gzipSync(log),
      Buffer.concat(halves),
      `\ufeff${log}`,
      Buffer.from(`\ufeff${log}`, 'utf16le'),
      log.trim(),
    ];
    for (const form of [...forms, ...['\r\n', '\r', '\n\n'].map((end) => log.replaceAll('\n', end))])
      expect(await jsonOf(form)).toEqual(await jsonOf(log));
  });

  test('counts and skips bad lines, and says where a gzip file breaks off', async () => {
    const bad = [
      'junk',
      logLine({ url: CHOIR, size: 'big' }),
      logLine({ url: CHOIR }).slice(0, 70),
      'x'.repeat(300_000),
    ];
    expect(await jsonOf(choirLog() + bad.join('\n'))).toMatchObject({
      totals: { count: 22 },
      badLines: 4,
      warnings: ['Skipped 4 lines that could not be read. The first is line 23.'],
    });
    const { totals, warnings } = await jsonOf(gzipSync(choirLog()).subarray(0, -40));
    expect(totals.count).toBeGreaterThan(10);
    expect(warnings).toEqual([`crawl.log is damaged or cut short, so only its first ${totals.count} lines count.`]);
  });

  test('names a file that is no log', async () => {
    const apache = '127.0.0.1 - - [10/Oct/2020:13:55:36 -0700] "GET /a.gif HTTP/1.0" 200 2326 "-" "Mozilla"\n';
    for (const content of ['', apache, gzipSync(Buffer.alloc(20_000_000))])
      await expect(reportOf(content)).rejects.toThrow('crawl.log is not a crawl log');
  });

  test('keeps what the log says as text, in every format', async () => {
    const source = '=cmd|"><script>alert(1)</script>';
    const report = await reportOf(logLine({ url: 'http://a.example/<img>', source, mime: '__proto__', status: -2 }));
    expect(written(report, 'html')).not.toMatch(/<script|<img|src=|href="[^#]/);
    expect(Object.keys(JSON.parse(written(report, 'json')).mimeTypes)).toEqual(['__proto__']);
    const rows = parse(written(report, 'csv'), { bom: true, columns: true });
    expect(rows.find(({ table }) => table === 'seedDomains')).toMatchObject({
      seed: `'${source}`,
      key: 'a.example',
      bytes: '100',
    });
    expect(rows.find(({ table }) => table === 'statusCodes')).toMatchObject({
      key: '-2',
      description: 'No connection',
    });
  });
});

test('shares add up, and each is within a tenth of the truth', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1 }), { minLength: 1 }), (values) => {
      const total = values.reduce((sum, value) => sum + value);
      const shares = percentages(values);
      expect(shares.reduce((sum, share) => sum + Math.round(share * 10), 0)).toBe(1000);
      for (const [at, share] of shares.entries())
        expect(Math.abs(share - (values[at] * 100) / total)).toBeLessThan(0.1001);
    }),
  );
});

test('a histogram has each seed in the bin of its bytes', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 1 }), (sizes) => {
      const seeds = sizes.map((bytes, at) => ({ key: String(at), bytes }));
      for (const { from, to, seeds: keys } of [...histogram(seeds, false), ...histogram(seeds, true)])
        expect(keys).toEqual(seeds.filter(({ bytes }) => bytes >= from && bytes < to).map(({ key }) => key));
      expect(histogram(seeds, false).flatMap((bin) => bin.seeds)).toHaveLength(sizes.length);
    }),
  );
});

test('a table gives back addresses of any length and script', () => {
  const urls = Array.from(
    { length: 20_000 },
    (_, at) => `http://a.example/${'潮ø'.repeat(at % 1000 === 0 ? 40_000 : at % 30)}`,
  );
  const table = new LogTable();
  const line = parseLogLine(logLine({ url: CHOIR }));
  for (const url of urls) table.add({ ...line, url });
  expect(urls.filter((url, at) => table.url.at(at) !== url)).toEqual([]);
});
