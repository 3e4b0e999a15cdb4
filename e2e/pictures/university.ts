// A made-up university, with a site for each department. Its sites differ in the second term.
import { printedPage } from '../harness/files.ts';
import { page, reply, serve } from '../harness/site.ts';

const NAMED = [
  { host: 'law', name: 'School of Law', colour: '#6b1f2a', collection: 'Faculties' },
  { host: 'music', name: 'School of Music', colour: '#1f3f6b', collection: 'Faculties' },
  { host: 'rowing', name: 'Rowing Club', colour: '#1f6b55', collection: 'Student life' },
];
const FIELDS = ['Coastal', 'Medieval', 'Urban', 'Polar', 'Energy', 'Film', 'Migration', 'Language', 'Food', 'Water'];
const UNITS = ['Centre', 'Institute', 'Network', 'Society', 'Laboratory', 'Seminar'];

const PAGES = {
  '': [
    'Welcome',
    'We have taught, studied and competed here since 1894. Read about our year, and about how to join us.',
  ],
  news: ['News', 'The spring lecture series opens in the Great Hall. Admission is free, and everyone is welcome.'],
  fees: [
    'Fees and grants',
    'Fees are frozen for the coming year. The travel fellowship is open until the end of March.',
  ],
  dean: ['From the head', 'A warm welcome to all who join us this autumn. My door is open on Tuesday mornings.'],
  alumni: ['Alumni', 'Our former members meet each June by the river. Write to us to receive the newsletter.'],
};

function unitAt(number) {
  const name = `${FIELDS[number % FIELDS.length]} Studies ${UNITS[number % UNITS.length]} ${number}`;
  return (
    NAMED[number] ?? {
      host: `unit${number}`,
      name,
      colour: '#444',
      collection: `${UNITS[number % UNITS.length]}s`.replace('ys', 'ies'),
    }
  );
}

function pageOf({ name, colour }, path, paths, isSpring, isScripted) {
  const [heading, autumn] = PAGES[path];
  const text =
    isSpring && path === 'fees' ? 'Fees rise by three per cent in the coming year. Grants are under review.' : autumn;
  const menu = paths.map((other) => `<a href="/${other}">${PAGES[other][0]}</a>`).join(' ');
  return page(`<html lang="en"><title>${path ? `${heading} – ${name}` : name}</title>
    <meta name="author" content="${name}"><meta name="description" content="${text}">
    <style>body { margin: 0; font: 22px/1.5 Georgia, serif } header { padding: 48px 8%; background: ${colour}; color: #fff }
    nav a { margin-right: 24px; color: #fff } main { padding: 24px 8% } h1 { margin: 0 0 16px; font-size: 48px }</style>
    <header><h1>${name}</h1><nav>${menu}</nav></header>
    <main><h2>${heading}</h2><p>${text}</p>${path === '' ? '<p><a href="/report.pdf">Annual report</a></p>' : ''}
    ${path === 'news' ? '<img src="/hall.png" width="300" height="160" alt="The Great Hall">' : ''}</main>
    ${isScripted ? '<script>document.body.dataset.ready = true</script>' : ''}`);
}

export async function serveUniversity(count) {
  const units = Array.from({ length: count }, (_, number) => unitAt(number));
  const term = { isSpring: false };
  const answer = ({ url }) => {
    const unit = units.find(({ host }) => url.hostname === `${host}.localhost`);
    const isNamed = NAMED.includes(unit);
    const paths = isNamed ? ['', 'news', 'fees', term.isSpring ? 'alumni' : 'dean'] : [''];
    const path = url.pathname.slice(1);
    if (path === 'report.pdf')
      return reply(
        'application/pdf',
        printedPage(`${unit.name}: annual report`, 'The travel fellowship had nine holders.'),
      );
    return paths.includes(path) ? pageOf(unit, path, paths, term.isSpring, isNamed) : page('Not found', {}, 404);
  };
  const { port } = await serve({ '*': answer });
  const urls = units.map(({ host }) => `http://${host}.localhost:${port}/`);
  const rows = units.map(({ name, collection }, at) => `${name},${urls[at]},${collection},Termly,Granted,0`);
  return { term, urls, sheet: ['Title,URL,Collection,Frequency,Permission,Seconds between pages', ...rows].join('\n') };
}
