import { Check, type LucideIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { clamp } from 'worldloom/math';

export interface MenuItem {
  label: string;
  run(): void;
  icon?: LucideIcon;
  /** The shortcut, as it is shown. */
  keys?: string;
  disabled?: boolean;
  checked?: boolean;
  /** A line is drawn where this changes. */
  group?: string;
}

interface MenuProps {
  label: string;
  /** The button then shows only this. */
  icon?: LucideIcon;
  /** A function is called when the menu opens. */
  items: readonly MenuItem[] | (() => readonly MenuItem[]);
  className?: string;
  tabIndex?: number;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
  const at = items.indexOf(document.activeElement as HTMLElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  items.at(to % items.length)?.focus();
}

/** A button that opens a list of actions. */
export function Menu({ label, icon: Icon, items, className = '', tabIndex }: MenuProps): ReactNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (!isOpen || !list.current || !button.current) return;
    const { left, bottom } = button.current.getBoundingClientRect();
    const { style, offsetWidth, offsetHeight } = list.current;
    style.left = `${clamp(left, 4, innerWidth - offsetWidth - 4)}px`;
    style.top = `${clamp(bottom + 4, 4, innerHeight - offsetHeight - 4)}px`;
    list.current.querySelector<HTMLElement>('button:enabled')?.focus();
  }, [isOpen]);
  const shown = !isOpen ? [] : typeof items === 'function' ? items() : items;
  return (
    <>
      <button
        ref={button}
        type="button"
        className={`${Icon ? 'icon-button' : 'button quiet'} ${className}`}
        aria-label={label}
        title={Icon && label}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        tabIndex={tabIndex}
        popoverTarget={id}
      >
        {Icon ? <Icon size={16} aria-hidden /> : label}
      </button>
      <div
        ref={list}
        id={id}
        className="menu"
        role="menu"
        aria-label={label}
        popover="auto"
        onToggle={(event) => setOpen(event.newState === 'open')}
        onKeyDown={(event) => (event.key === 'Tab' ? list.current?.hidePopover() : moveFocus(event))}
      >
        {shown.map(({ label: name, run, icon, keys, disabled, checked, group }, at) => {
          const Mark = checked ? Check : checked === undefined ? icon : undefined;
          const role =
            checked === undefined ? { role: 'menuitem' } : { role: 'menuitemcheckbox', 'aria-checked': checked };
          return (
            <button
              key={name}
              type="button"
              {...role}
              className={at > 0 && shown[at - 1].group !== group ? 'after-line' : undefined}
              disabled={disabled}
              onClick={() => {
                list.current?.hidePopover();
                run();
              }}
            >
              <span className="menu-mark">{Mark && <Mark size={15} aria-hidden />}</span>
              {name}
              {keys && (
                <span className="menu-keys" aria-hidden>
                  {keys}
                </span>
              )}
            </button>
          );
        })}
      </div>
    </>
  );
}
