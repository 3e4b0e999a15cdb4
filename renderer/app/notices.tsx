import { CircleAlert, Info, X } from 'lucide-react';
import { create } from 'zustand';
import { messageOf } from '../../shared/problem.ts';
import { IconButton } from '../ui/button.tsx';
import { logFault } from './log.ts';

interface Notice {
  message: string;
  isProblem: boolean;
  undo?: () => Promise<unknown>;
}

const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

export function notify(notice: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter(({ message }) => message !== notice.message), notice].slice(-3),
  }));
  if (notice.isProblem) return;
  // A notice stays while the user is in another program.
  const fade = () => setTimeout(() => dismiss(notice), 10_000);
  if (document.hasFocus()) fade();
  else addEventListener('focus', fade, { once: true });
}

/** Most work goes on to report its own result, which says more than this notice. */
export function notifyUnlessTold(message: string): void {
  const before = useNotices.getState().notices;
  setTimeout(() => {
    if (useNotices.getState().notices.every((notice) => before.includes(notice))) notify({ message, isProblem: false });
  }, 1000);
}

/** An Undo must not outlive the archive that it is for. */
export function clearNotices(): void {
  useNotices.setState({ notices: [] });
}

/** Starts work from an event handler, and shows its failure. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    logFault(error);
    notify({ message: messageOf(error), isProblem: true });
  });
}

export function Notices() {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices">
      {notices.map((notice) => (
        <div key={notice.message} className="notice" role={notice.isProblem ? 'alert' : 'status'}>
          {notice.isProblem ? <CircleAlert className="danger" /> : <Info />}
          <p>{notice.message}</p>
          {notice.undo && (
            <button
              type="button"
              className="link"
              onClick={() => {
                dismiss(notice);
                if (notice.undo) attempt(notice.undo());
              }}
            >
              Undo
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onPress={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
