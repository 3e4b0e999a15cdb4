import type { TakedownCase, TakedownRequest } from '../../../shared/api/takedowns.ts';
import { describeCase, describeTarget } from '../../../shared/takedown-words.ts';
import { isoDay } from '../../../shared/url/timestamp.ts';
import type { Archive } from '../../archive/archive.ts';
import { liftTakedown, takeDown } from '../../engine/operations/takedown.ts';
import { caseWithId, copiesAt, exportsOfCase, listCases } from '../../takedowns/register.ts';
import { UNWATCHED } from '../../task.ts';
import type { Options } from './definitions/program.ts';
import { reading, writing } from './host.ts';
import { printable, printLine } from './terminal/output.ts';

async function printCase(archive: Archive, one: TakedownCase, { json }: Options): Promise<void> {
  const exports = await exportsOfCase(archive, one.id);
  if (json) return printLine(JSON.stringify({ ...one, exports }));
  const { id, at, target, also, askedBy, reason } = one;
  const { state, detail } = describeCase(one);
  const details = [
    ...also.map((url) => `With ${url}`),
    `${state}. ${detail}`,
    askedBy === null ? reason : `Asked by ${askedBy}: ${reason}`,
    ...exports.map((held) => `The export of ${held.at.slice(0, 10)} holds it: ${held.path} ${held.identifier}`),
    `Case ${id}`,
  ];
  await printLine(printable(`${isoDay(at)}  ${describeTarget(target, { day: isoDay, url: String })}`));
  for (const line of details) await printLine(printable(`  ${line.trim()}`));
}

export function hide(request: TakedownRequest, options: Options): Promise<void> {
  return writing(options.archive, async (engine) => {
    const also = [...request.also, ...copiesAt(await engine.updatedCatalog(UNWATCHED), request.target)];
    await printCase(engine.archive, takeDown(engine, { ...request, also }), options);
  });
}

export function lift(id: string, options: Options): Promise<void> {
  return writing(options.archive, async (engine) => {
    liftTakedown(engine, id, true);
    await printCase(engine.archive, caseWithId(engine.archive, id), options);
  });
}

export function printCases(options: Options): Promise<void> {
  return reading(options.archive, async ({ archive }) => {
    const cases = listCases(archive);
    if (cases.length === 0 && !options.json) await printLine('Nothing has been taken down or erased.');
    for (const one of cases) await printCase(archive, one, options);
  });
}
