import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../../harness/scratch.ts';
import { importArchive } from './collecting.js';
import { DrivenEngine, Killed } from './driven-engine.js';
import { editInBulk } from './editing.js';
import { isDraft } from './exporting.js';
import { Ledger } from './ledger.js';

/** How long each kind of work last took. */
const durations = new Map();

export const totals = {
  inside: 0,
  outside: 0,
  openWarcs: 0,
  drafts: 0,
  finishedErasures: 0,
  droppedErasures: 0,
  edits: 0,
  archives: 0,
  records: 0,
};

/** One user's engine, profile and folder of exports, and the archive that they are working on. */
export class Desk {
  profile = scratch();
  exports = scratch();
  engine = new DrivenEngine(this.profile);

  constructor(site, handOvers) {
    this.site = site;
    this.handOvers = handOvers;
  }

  async beginArchive(chance) {
    this.chance = chance;
    this.ledger = new Ledger();
    this.path = (await this.engine.call('archives.create', { parent: scratch(), name: 'Drill' })).path;
    await importArchive(this).run(this.engine);
  }

  async handOver() {
    const { engine } = this;
    await (await editInBulk(this, engine)).run(engine);
    const to = { folder: scratch(), name: 'Records' };
    const { path } = await engine.call('exports.write', { format: 'handover', choice: {}, to });
    const { hits } = await engine.call('search.find', { limit: 1000, isUnfolded: true });
    return { bytes: readFileSync(path), urls: hits.map(({ url }) => url) };
  }

  /** Does such work until a kill has fallen inside `method`. */
  async killIn(plan, method) {
    for (let isInside = false; !isInside; ) {
      const work = await plan(this, this.engine);
      await this.runOrKill(work, `${plan.name} ${work.variety}`);
      if (this.engine.process.killed) {
        await this.engine.ended;
        isInside = this.engine.inside === method;
        totals[isInside ? 'inside' : 'outside']++;
        await this.recover(work);
      }
      await work.check?.(this.engine);
    }
  }

  /** The first of its kind runs to its end, and is timed. */
  async runOrKill(work, kind) {
    const moment = this.chance.share() * durations.get(kind);
    const timer = durations.has(kind) ? setTimeout(() => void this.engine.kill(), moment) : undefined;
    const started = performance.now();
    try {
      await work.run(this.engine);
      durations.set(kind, performance.now() - started);
    } catch (error) {
      if (!(error instanceof Killed)) throw error;
    }
    clearTimeout(timer);
  }

  async recover(work) {
    const { path, ledger } = this;
    totals.openWarcs += Number(readdirSync(join(path, 'warcs')).some((name) => name.endsWith('.open')));
    totals.drafts += Number(readdirSync(this.exports).some(isDraft));
    work.afterKill?.();
    this.engine = new DrivenEngine(this.profile);
    await this.engine.call('archives.open', { path }, { untilIdle: true });
    assert.deepEqual((await this.engine.call('fixity.check')).damaged, []);
    await ledger.check(this.engine);
    await work.run(this.engine);
    await ledger.check(this.engine);
  }
}
