import type { Handlers } from '../../shared/api/contract.ts';
import type { sheetMethods } from '../../shared/api/sheet.ts';
import type { Engine } from './engine.ts';

export function sheetHandlers(_engine: Engine): Pick<Handlers, keyof typeof sheetMethods> {
  return {};
}
