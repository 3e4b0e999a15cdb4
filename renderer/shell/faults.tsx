// Faults of the window itself go to the log, and take down only the part that they are in.
import { Bug } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/problem.ts';
import { logFault } from '../app/log.ts';
import { Button } from '../ui/button.tsx';
import { EmptyState } from '../ui/feedback.tsx';
import { runCommand } from './commands.ts';

interface Props {
  children: ReactNode;
  /** A dialog sets this, since it has no place of its own to show a fault in. */
  onFault?: (error: unknown) => void;
}

export class FaultBoundary extends Component<Props, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { message: messageOf(error) };
  }

  override componentDidCatch(error: unknown): void {
    logFault(error);
    this.props.onFault?.(error);
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    if (this.props.onFault) return null;
    return (
      <EmptyState icon={Bug} title="This part of Stillweb has run into a fault">
        <p>What you have saved is safe, and a capture goes on. If it happens again, save a log for a bug report.</p>
        <code role="alert">{this.state.message}</code>
        <div className="row">
          <Button isPrimary onPress={() => this.setState({ message: undefined })}>
            Try again
          </Button>
          <Button onPress={() => runCommand('saveLog')}>Save a log…</Button>
        </div>
      </EmptyState>
    );
  }
}
