import type { Handlers } from '../../shared/api/contract.ts';
import type { surveyMethods } from '../../shared/api/survey.ts';
import type { Engine } from './engine.ts';

export function surveyHandlers(_engine: Engine): Pick<Handlers, keyof typeof surveyMethods> {
  return {};
}
