// The plain files of an archive as captures and years of cataloging leave them. The product makes its own cache of them.
import { hash, randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { addressOf, drawWord, generatedPages, SITES, seeded } from './generated-pages.js';

const CRAWLS = 5;
const STARTED = '2020-01-01T00:00:00.000Z';
const SAME_PAYLOAD = 'http://netpreserve.org/warc/1.1/revisit/identical-payload-digest';
const CHANGED_WORDS = 100;
const BATCH = 1000;

const sha256 = (text) => `sha256:${hash('sha256', text)}`;
const newId = () => `<urn:uuid:${randomUUID()}>`;
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const fieldLines = (fields) =>
  Object.entries(fields)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}\r\n`))
    .join('');

function record(type, block, fields) {
  const head = fieldLines({
    'WARC-Type': type,
    'WARC-Record-ID': newId(),
    'WARC-Date': STARTED,
    'Content-Type': 'application/warc-fields',
    ...fields,
    'WARC-Block-Digest': sha256(block),
    'Content-Length': block.length,
  });
  return gzipSync(`WARC/1.1\r\n${head}\r\n${block}\r\n\r\n`, { level: 1, memLevel: 4, chunkSize: 2048 });
}

class Crawl {
  records = [];
  frontier = [];
  log = [];

  constructor(archive, number, seeds, year = 2020) {
    const id = `${year}010100000000${number}-bench`;
    this.startedAt = `${year}-01-01T00:00:00.000Z`;
    this.id = id;
    this.seeds = seeds;
    this.folder = join(archive, 'crawls', id);
    this.warcName = `stillweb-${id}-00000.warc.gz`;
    this.warc = join(archive, 'warcs', this.warcName);
    mkdirSync(this.folder, { recursive: true });
    this.records.push(record('warcinfo', fieldLines({ isPartOf: id })));
  }

  /** The response alone: its request would add to the time that this takes, and to no table. */
  capture(url, type, body, { seed, role, depth, hops, via, isRevisit }) {
    const [id, digest] = [newId(), sha256(body)];
    this.records.push(
      record(
        isRevisit ? 'revisit' : 'response',
        `HTTP/1.1 200 OK\r\nContent-Type: ${type}\r\n\r\n${isRevisit ? '' : body}`,
        {
          'WARC-Date': this.startedAt,
          'WARC-Profile': isRevisit ? SAME_PAYLOAD : undefined,
          'WARC-Record-ID': id,
          'WARC-Target-URI': url,
          'WARC-Payload-Digest': digest,
          'Content-Type': 'application/http; msgtype=response',
        },
      ),
    );
    const entry = { role, key: url, url, host: new URL(url).host, depth, hops, via, priority: depth };
    this.frontier.push({ ...entry, seed: this.seeds.indexOf(seed), state: 'captured', fresh: 0 });
    const columns = [STARTED, 200, body.length, url, hops || '-', via ?? '-', type, '#001', '20200101000000000+1'];
    this.log.push(`${columns.join(' ')} ${digest} ${seed} -\n`);
    return id;
  }

  add({ url, title, above, html, parts, isRevisit }, seed = new URL('/', url).href) {
    const depth = url.slice(seed.length).split('/').filter(Boolean).length;
    const hops = 'L'.repeat(depth);
    const id = this.capture(url, 'text/html', html, { seed, role: 'page', depth, hops, via: above, isRevisit });
    for (const part of parts)
      this.capture(part.url, 'application/json', part.json, { seed, role: 'embed', depth, hops: `${hops}E`, via: url });
    const about = fieldLines({ title, seed, depth, hopsFromSeed: hops, via: above });
    this.records.push(record('metadata', about, { 'WARC-Target-URI': url, 'WARC-Refers-To': id }));
    if (this.records.length > BATCH) this.flush();
  }

  flush() {
    appendFileSync(this.warc, Buffer.concat(this.records.splice(0)));
    appendFileSync(join(this.folder, 'frontier.jsonl.gz'), gzipSync(jsonLines(this.frontier.splice(0)), { level: 1 }));
    appendFileSync(join(this.folder, 'crawl.log'), this.log.splice(0).join(''));
  }

  close() {
    this.flush();
    const save = (name, value) => writeFileSync(join(this.folder, name), JSON.stringify(value));
    const seeds = this.seeds.map((url) => ({ url, settings: {} }));
    save('settings.json', { startedAt: this.startedAt, software: 'Stillweb', kind: 'full', seeds });
    const warcs = { [this.warcName]: statSync(this.warc).size };
    save('state.json', { state: 'finished', elapsedMs: 3_600_000, error: null, warcs });
  }
}

export function entry(kind, key, value) {
  return { id: randomUUID(), at: STARTED, author: 'bench', kind, key, value, replaced: null, step: randomUUID() };
}

/** Every page has been edited once. */
export function generateArchive(archive, size) {
  mkdirSync(join(archive, 'warcs'), { recursive: true });
  writeFileSync(join(archive, 'stillweb.json'), JSON.stringify({ format: 1, name: 'Large' }));
  const seeds = Array.from({ length: SITES }, (_, site) => addressOf(site));
  const journal = seeds.map((url) => entry('seed', url, { url }));
  const crawls = Array.from({ length: CRAWLS }, (_, number) => {
    const own = seeds.filter((_seed, site) => site % CRAWLS === number);
    return new Crawl(archive, number, own);
  });
  for (const page of generatedPages(size)) {
    crawls[page.number % CRAWLS].add(page);
    const id = hash('sha256', page.url.replace('http://', '')).slice(0, 16);
    journal.push(entry('element', `${id} subject`, [{ text: `Topic ${page.number % 3000}`, origin: 'entered' }]));
  }
  for (const crawl of crawls) crawl.close();
  writeFileSync(join(archive, 'journal.jsonl'), jsonLines(journal));
}

/** Each year's crawl has every page. A fifth of them have then lost their last words, and gained others. */
export function generateYears(archive, size, years) {
  mkdirSync(join(archive, 'warcs'), { recursive: true });
  writeFileSync(join(archive, 'stillweb.json'), JSON.stringify({ format: 1, name: 'Years' }));
  const seeds = Array.from({ length: SITES }, (_, site) => addressOf(site));
  const crawls = Array.from({ length: years }, (_, year) => new Crawl(archive, 0, seeds, 2020 + year));
  const random = seeded(years);
  for (const page of generatedPages(size)) {
    let { html } = page;
    for (const [year, crawl] of crawls.entries()) {
      const isChanged = year > 0 && random() < 1 / 5;
      if (isChanged) {
        const words = Array.from({ length: CHANGED_WORDS }, () => drawWord(random));
        html = [...html.split(' ').slice(0, -CHANGED_WORDS), ...words].join(' ');
      }
      crawl.add({ ...page, html, isRevisit: year > 0 && !isChanged });
    }
  }
  for (const crawl of crawls) crawl.close();
  writeFileSync(join(archive, 'journal.jsonl'), jsonLines(seeds.map((url) => entry('seed', url, { url }))));
}

/** One crawl of many seeds on one host, as of a university's staff pages. Each seed is signed off as accepted. */
export function generateProgramme(archive, size, pagesPerSeed) {
  mkdirSync(join(archive, 'warcs'), { recursive: true });
  writeFileSync(join(archive, 'stillweb.json'), JSON.stringify({ format: 1, name: 'Staff pages' }));
  const seeds = Array.from({ length: size }, (_, number) => `http://university.test/staff/${number}/`);
  const crawl = new Crawl(archive, 0, seeds);
  for (const seed of seeds) {
    for (let number = 0; number < pagesPerSeed; number++) {
      const title = `Page ${number} of ${seed}`;
      const html = `<title>${title}</title><p>Office hours and papers, part ${number}`;
      crawl.add({ url: seed + (number || ''), title, above: number ? seed : undefined, html, parts: [] }, seed);
    }
  }
  crawl.close();
  const signOff = { verdict: 'accepted', name: 'bench', note: '', capture: crawl.id, at: STARTED, findings: [] };
  const journal = seeds.flatMap((seed) => [
    entry('seed', seed, { url: seed }),
    entry('signOff', `${crawl.id} ${seed}`, { ...signOff, seed }),
  ]);
  writeFileSync(join(archive, 'journal.jsonl'), jsonLines(journal));
  return seeds;
}
