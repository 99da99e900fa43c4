import type { SoloJob } from '../solo.js';
import { dragFigures } from './wall-drag.js';

/** As `wallDrag`, but the processor draws every frame too, which empties its caches between them. It takes many minutes. */
export const job: SoloJob = { figures: () => dragFigures(true) };
