import { create } from 'zustand';
import type { Operator } from '../../shared/api/operator.ts';
import { api } from './api.ts';

interface Question {
  known: Operator | null;
  answer: (isSaved: boolean) => void;
}

export const useOperatorQuestion = create<{ question: Question | null }>(() => ({ question: null }));

/** Asks who the operator is, unless that is known. Resolves with false if the user would rather not go on. */
export async function askOperator({ again } = { again: false }): Promise<boolean> {
  const known = await api.call('operator.get');
  if (known && !again) return true;
  const isSaved = await new Promise<boolean>((answer) => useOperatorQuestion.setState({ question: { known, answer } }));
  useOperatorQuestion.setState({ question: null });
  return isSaved;
}
