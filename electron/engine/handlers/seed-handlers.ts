import type { Handlers } from '../../../shared/api/contract.ts';
import type { seedMethods } from '../../../shared/api/seeds.ts';
import { withoutPassword } from '../../../shared/url/address.ts';
import { parseSeeds } from '../../seeds/typed-seeds.ts';
import type { Engine } from '../engine.ts';

function describeClash(url: string): string {
  return `${url} is already captured as a web site. To take only its e-prints, change its Kind of seed under Seeds.`;
}

export function seedHandlers(engine: Engine): Pick<Handlers, keyof typeof seedMethods> {
  const workspace = () => engine.session.workspace;
  return {
    'seeds.list': () => workspace().listSeeds(),
    'seeds.add': ({ lines, settings }) => {
      const { urls, refused } = parseSeeds(lines);
      const { seeds } = workspace();
      // A seed for e-prints takes little but documents, so a site must not become one by being added again.
      const isSite = (url: string) => seeds.find(url) !== undefined && seeds.get(url).settings.kind === 'site';
      const sites = new Set(settings.kind === 'eprints' ? urls.filter((url) => isSite(withoutPassword(url))) : []);
      for (const url of sites) refused.push({ text: url, reason: describeClash(withoutPassword(url)) });
      const wanted = urls.filter((url) => !sites.has(url));
      return { added: workspace().addSeeds(wanted, settings), refused };
    },
    'seeds.change': ({ remove, put }) => workspace().changeSeeds(remove, put),
    'seeds.defaults': () => workspace().seeds.defaults,
    'seeds.setDefaults': (settings) => workspace().write(() => workspace().seeds.setDefaults(settings)),
  };
}
