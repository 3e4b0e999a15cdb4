import { create } from 'zustand';
import type { Operator } from '../../shared/api/operator.ts';
import { api } from './api.ts';

interface OperatorPrompt {
  known: Operator | null;
  resolve: (isSaved: boolean) => void;
}

export const useOperatorPrompt = create<{ prompt: OperatorPrompt | null }>(() => ({ prompt: null }));

/** Asks who the operator is, unless that is known. Resolves with false if the user would rather not go on. */
export async function promptForOperator({ again } = { again: false }): Promise<boolean> {
  const known = await api.call('operator.get');
  if (known && !again) return true;
  const isSaved = await new Promise<boolean>((resolve) => useOperatorPrompt.setState({ prompt: { known, resolve } }));
  useOperatorPrompt.setState({ prompt: null });
  return isSaved;
}
