const tides = await (await fetch('data/tides.json')).json();

const next = document.getElementById('next-tide');
if (next) next.textContent = `High water today is at ${tides[0].time}.`;

const table = document.getElementById('tides');
for (const { time, tide, height } of table ? tides : []) {
  const row = table.insertRow();
  for (const text of [time, tide, height]) row.insertCell().textContent = text;
}
