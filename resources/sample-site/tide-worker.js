void fetch('data/tides.json')
  .then((response) => response.json())
  .then((tides) => postMessage(tides));
