// A process of its own that opens an archive in the real engine, searches and edits it, and prints what that took.
import { Engine } from '../../electron/engine/engine.ts';
import { handlersOf } from '../../electron/engine/handlers/handlers.ts';
import { Profile } from '../../electron/profile/profile.ts';
import { UNWATCHED } from '../../electron/task.ts';
import { dispatch } from '../../shared/api/dispatch.ts';
import { drawWord, seeded, wordAt } from './generated-pages.js';

const ROUNDS = 30;
const [archive, profile] = process.argv.slice(2);
const engine = new Engine({ profile: new Profile(undefined, profile), network: {}, emit() {} });
const handlers = handlersOf(engine);

async function timed(method, input) {
  const [started, used] = [performance.now(), process.cpuUsage()];
  const reply = await dispatch(handlers, method, input);
  if (!reply.ok) throw new Error(reply.message);
  const { user, system } = process.cpuUsage(used);
  return { ms: performance.now() - started, cpuMs: (user + system) / 1000, value: reply.value };
}

const random = seeded(7);
// Drawn as they occur in the texts, so common words are searched often. People do not search for stop words alone.
const word = () => {
  const drawn = drawWord(random);
  return drawn.length > 3 ? drawn : word();
};
const kinds = [
  () => word(),
  () => `${word()} ${word()}`,
  () => `the ${word()} of ${word()}`,
  () => `"${word()} ${word()}"`,
  () => `${word()} -${word()}`,
  () => `${word()} OR ${word()}`,
  () => `${word().slice(0, 4)}*`,
  () => `title:${word()}`,
  () => `${word()} code:${600 + Math.floor(random() * 97)}`,
  () => `creator:"Team ${Math.floor(random() * 500)}"`,
];

await timed('archives.open', { path: archive });
const opening = await timed('search.find', { limit: 0 });
const { total } = opening.value;
// An archive of an earlier format is indexed again when it is first opened for writing.
await engine.updatedCatalog(UNWATCHED);
const times = { first: opening.ms, queries: [], processor: [], dated: [], facets: [], charts: [], edits: [] };
for (let round = 1; round <= ROUNDS; round++) {
  for (const text of kinds.map((kind) => kind())) {
    const { ms, cpuMs } = await timed('search.find', { text, limit: 50 });
    times.queries.push(ms);
    times.processor.push(cpuMs);
    times.facets.push((await timed('search.facets', { text })).ms);
    times.charts.push((await timed('search.timeline', { text })).ms);
  }
  for (const name of ['from', 'to', 'removedSince', 'addedSince']) {
    const versions = { [name]: Date.UTC(2020 + (round % 5), 0) };
    times.dated.push((await timed('search.find', { text: kinds[round % kinds.length](), versions, limit: 50 })).ms);
  }
  const { id } = (await timed('catalog.record', { number: Math.ceil(random() * total) })).value;
  const edit = await timed('catalog.edit', { id, values: { subject: [`edited${round}`] } });
  const found = await timed('search.find', { text: `subject:edited${round}` });
  if (found.value.hits[0]?.id !== id) throw new Error('An edit was not found.');
  times.edits.push(edit.ms + found.ms);
}
const commonest = (await timed('search.find', { text: wordAt(8), limit: 50 })).ms;
await engine.close();
console.log(JSON.stringify({ total, ...times, commonest, megabytes: process.resourceUsage().maxRSS / 1024 }));
