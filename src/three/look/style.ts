// The look's named settings. This file imports nothing of three.js, so that they can be checked before it is loaded.

import { checkOption } from '../../world/check-options.js';

const STYLES = ['natural', 'painterly', 'painterly-fast', 'outline'] as const;
const HOURS = { dawn: 6.4, morning: 8, noon: 12, afternoon: 16, evening: 17.1, dusk: 17.75, night: 23 } as const;

/** `painterly` is the weighted Kuwahara filter and `painterly-fast` its cheaper form. `outline` goes with either. */
export type Style = (typeof STYLES)[number];

/** Hours from 0 to 24, or a name. The sun rises at 6 and sets at 18. */
export type TimeOfDay = number | keyof typeof HOURS;

export function checkStyles(style: Style | readonly Style[] = 'natural'): readonly Style[] {
  const styles: readonly Style[] = Array.isArray(style) ? style : [style];
  for (const name of styles) checkOption('A style', name, STYLES.includes(name), `one of ${STYLES.join(', ')}`);
  const twoBrushes = styles.includes('painterly') && styles.includes('painterly-fast');
  checkOption('The style', style, !twoBrushes, 'painterly or painterly-fast, not both');
  return styles;
}

export function hoursOf(time: TimeOfDay = 'afternoon'): number {
  const hours = typeof time === 'string' && Object.hasOwn(HOURS, time) ? HOURS[time] : time;
  const valid = typeof hours === 'number' && hours >= 0 && hours <= 24;
  checkOption('The time of day', time, valid, `hours from 0 to 24, or one of ${Object.keys(HOURS).join(', ')}`);
  return hours as number;
}
