import { create } from 'zustand';

export type NoticeKind = 'info' | 'success' | 'warning' | 'error';

export interface Notice {
  text: string;
  kind: NoticeKind;
  action?: { label: string; run(): void };
}

const SECONDS: Record<NoticeKind, number> = { info: 5, success: 4, warning: 9, error: 20 };
const MOST_SHOWN = 3;

export const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

/** Shows a short message for a while. */
export function notify(text: string, kind: NoticeKind = 'info', action?: Notice['action']): Notice {
  const notice = { text, kind, action };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.text !== text), notice].slice(-MOST_SHOWN),
  }));
  setTimeout(() => dismiss(notice), 1000 * SECONDS[kind]);
  return notice;
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Runs what the user asked for, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (thrown) {
    notify(messageOf(thrown), 'error');
  }
}
