const more = document.getElementById('more');
let page = 0;

async function loadPage() {
  const { entries, isLast } = await (await fetch(`data/log-${++page}.json`)).json();
  for (const entry of entries) {
    document.getElementById('entries').append(Object.assign(document.createElement('li'), { textContent: entry }));
  }
  more.hidden = isLast;
}

more.addEventListener('click', () => void loadPage());
await loadPage();
