import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';

interface Props {
  title: string;
  isWide?: boolean;
  /** A click outside closes the dialog. Set it only if no input can be lost. */
  isDismissable?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, isWide, isDismissable, onClose, children }: Props) {
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable={isDismissable} onOpenChange={onClose}>
      <Modal className={isWide ? 'modal wide' : 'modal'}>
        <AriaDialog className="dialog">
          <Heading slot="title">{title}</Heading>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
