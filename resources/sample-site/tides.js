// A worker fetches the table, so that the self-test notices a browser in which workers do not run.
const worker = new Worker('tide-worker.js');
const tides = await new Promise((resolve) => worker.addEventListener('message', ({ data }) => resolve(data)));

const next = document.getElementById('next-tide');
if (next) next.textContent = `High water today is at ${tides[0].time}.`;

const table = document.getElementById('tides');
for (const { time, tide, height } of table ? tides : []) {
  const row = table.insertRow();
  for (const text of [time, tide, height]) row.insertCell().textContent = text;
}
