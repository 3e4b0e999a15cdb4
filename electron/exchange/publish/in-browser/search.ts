// Loads the search, which is stored gzipped, once there is something to look for.
import { gunzipped } from './data-files.ts';

const text = new URLSearchParams(location.search).get('q');
const [box, note] = [document.querySelector('input'), document.querySelector('main > p')];

async function load(): Promise<void> {
  const source = await gunzipped((await fetch('assets/search.bin')).body).text();
  await import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
}

if (text !== null && box && note) {
  box.value = text;
  Object.assign(note, { role: 'status', textContent: 'Searching…' });
  load().catch(() => {
    const isLocal = location.protocol === 'file:';
    note.textContent = isLocal
      ? 'Searching works only when this folder is on a web server.'
      : 'The search could not be loaded.';
  });
}
