import pLimit from 'p-limit';
import type { Seed } from '../../shared/api/seeds.ts';
import type { Finding } from '../../shared/api/survey.ts';
import { grouped } from '../../shared/grouped.ts';
import { type Examination, examine } from './examine.ts';
import type { PageFetcher } from './page-fetcher.ts';

const HOSTS_AT_ONCE = 8;

/** Looks at each seed once: one after another on a host, and hosts side by side. */
export class Survey {
  readonly findings: Finding[] = [];

  constructor(
    private readonly seeds: Seed[],
    private readonly save: (url: string, examination: Examination) => void,
  ) {}

  get done(): number {
    return this.findings.length;
  }

  get total(): number {
    return this.seeds.length;
  }

  async run(fetcher: PageFetcher): Promise<void> {
    const byHost = grouped(this.seeds, ({ url }) => new URL(url).host);
    await pLimit(HOSTS_AT_ONCE).map(byHost.values(), (seeds) => this.examineHost(fetcher, seeds));
  }

  private async examineHost(fetcher: PageFetcher, seeds: Seed[]): Promise<void> {
    for (const seed of seeds) {
      fetcher.signal.throwIfAborted();
      const examination = await examine(fetcher, seed);
      fetcher.signal.throwIfAborted();
      this.save(seed.url, examination);
      const { outcome, finding, columns } = examination;
      this.findings.push({ url: seed.url, outcome, finding, problems: columns.problems ?? '' });
    }
  }
}
