import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from 'react-aria-components';

type Props = Omit<ButtonProps, 'children' | 'className'>;

export function Button({
  icon: Icon,
  isPrimary,
  children,
  ...props
}: Props & { icon?: LucideIcon; isPrimary?: boolean; children: ReactNode }) {
  return (
    <AriaButton {...props} className={isPrimary ? 'button primary' : 'button'}>
      {Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

export function IconButton({
  icon: Icon,
  label,
  isOn,
  ...props
}: Props & { icon: LucideIcon; label: string; isOn?: boolean }) {
  return (
    <TooltipTrigger delay={500}>
      <AriaButton {...props} className="icon-button" aria-label={label} aria-pressed={isOn}>
        <Icon />
      </AriaButton>
      <Tooltip className="tooltip" offset={4}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}
