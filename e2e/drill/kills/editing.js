// Each of these plans one edit. `run` may be called again after a kill, and must then leave the same.
import { randomUUID } from 'node:crypto';

const words = ({ below }, most) => `text ${below(1e9)} ${'é'.repeat(below(most))}`.trim();

function edit(ledger, outcome, call) {
  return { run: (engine) => ledger.enter(outcome, () => call(engine)) };
}

async function someRecords({ chance, ledger }, engine, count, element) {
  const { hits } = await engine.call('search.find', { limit: 1000, isUnfolded: true });
  const records = chance.some(hits, count).map(({ id, number }) => ({ id, number, place: `record ${id} ${element}` }));
  await ledger.learn(
    engine,
    records.map(({ place }) => place),
  );
  return records;
}

export async function editSeeds({ chance, ledger, site }, engine) {
  const rows = Array.from({ length: 300 }, (_, at) => `${site.url}row/${at}`);
  const [put, remove] = [chance.some(rows, 100), chance.some(rows, 30)];
  const changed = put.map((url) => ({ url, columns: { notes: words(chance, 2000) } }));
  const outcome = new Map([
    ...remove.map((url) => [`seed ${url}`, null]),
    ...changed.map(({ url, columns }) => [`seed ${url}`, columns.notes]),
  ]);
  await ledger.learn(engine, [...outcome.keys()]);
  return edit(ledger, outcome, (now) => now.call('seeds.change', { remove, put: changed }));
}

export async function editRecord(drill, engine) {
  const { chance, ledger } = drill;
  const element = chance.pick(['title', 'description', 'subject', 'coverage']);
  const [{ id, place }] = await someRecords(drill, engine, 1, element);
  const texts = [words(chance, 20_000)];
  return edit(ledger, new Map([[place, texts]]), (now) =>
    now.call('catalog.edit', { id, values: { [element]: texts } }),
  );
}

export async function editInBulk(drill, engine) {
  const { chance, ledger } = drill;
  const records = await someRecords(drill, engine, 60, 'coverage');
  const text = words(chance, 500);
  const outcome = new Map(records.map(({ place }) => [place, [...(ledger.values.get(place) ?? []), text]]));
  const numbers = records.map(({ number }) => number);
  const change = { element: 'coverage', action: 'add', text };
  return edit(ledger, outcome, (now) => now.call('catalog.applyBulk', { numbers, change }));
}

/** A colleague has added a value without knowing of ours, so both must stay. */
export async function merge(drill, engine) {
  const { chance, ledger } = drill;
  const records = await someRecords(drill, engine, 40, 'subject');
  const text = words(chance, 500);
  const outcome = new Map(records.map(({ place }) => [place, [...(ledger.values.get(place) ?? []), text]]));
  const entry = { at: new Date().toISOString(), author: 'colleague', value: [{ text, origin: 'entered' }] };
  const fields = records.map(({ id }) => ({
    record: id,
    element: 'subject',
    entries: [{ ...entry, id: randomUUID(), replaced: null }],
  }));
  const file = JSON.stringify({ format: 1, archive: 'Laptop', fields });
  return edit(ledger, outcome, async (now) =>
    now.call('handOver.open', { upload: await now.upload('back.stillweb-changes', file) }),
  );
}

export async function signOff({ chance, ledger }, engine) {
  const { id, seeds } = chance.pick((await engine.call('crawls.list')).filter(({ kind }) => kind === 'full'));
  const [{ url }] = seeds;
  const judgement = { verdict: 'accepted', name: 'Reviewer', note: words(chance, 2000) };
  const place = `signOff ${id} ${url}`;
  await ledger.learn(engine, [place]);
  return edit(ledger, new Map([[place, judgement.note]]), (now) =>
    now.call('quality.signOff', { capture: id, seeds: [url], judgement }),
  );
}
