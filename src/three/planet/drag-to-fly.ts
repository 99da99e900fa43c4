import { MathUtils } from 'three';
import { clamp } from '../../math/scalar.js';
import type { PlanetCamera } from './planet-camera.js';

/** The altitude changes by a factor of e over this many pixels of the wheel. */
const WHEEL_PIXELS = 500;
const PIXELS_PER_LINE = 16;
/** On the ground, a drag moves as far as it would from this many metres up. */
const LEAST_REACH = 25;

/** Steers a camera by pointers and the wheel. Gives a function that stops listening. */
export function dragToFly(camera: PlanetCamera, element: HTMLElement, radius: () => number): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  const pointers = new Map<number, PointerEvent>();
  const { touchAction } = element.style;
  element.style.touchAction = 'none';

  const move = (event: PointerEvent): void => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    const degrees = camera.fov / Math.max(element.clientHeight, 1);
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY].map(
      (pixels) => pixels * degrees,
    );
    if (other) {
      const apart = ({ clientX, clientY }: PointerEvent): number =>
        Math.hypot(clientX - other.clientX, clientY - other.clientY) + 1;
      camera.altitude *= (apart(last) / apart(event)) ** 2;
    } else if (event.shiftKey || event.buttons & 2) {
      camera.heading -= right;
      camera.tilt += down;
    } else {
      const reach = MathUtils.DEG2RAD * clamp(camera.altitude, LEAST_REACH, 3 * radius());
      camera.travel(down * reach, -right * reach);
    }
  };
  const press = (event: PointerEvent): void => {
    pointers.set(event.pointerId, event);
    element.setPointerCapture(event.pointerId);
  };
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_LINE);
    camera.altitude *= Math.exp(MathUtils.clamp(pixels / WHEEL_PIXELS, -2, 2));
  };
  element.addEventListener('pointerdown', press, options);
  element.addEventListener('pointermove', move, options);
  element.addEventListener('lostpointercapture', (event) => pointers.delete(event.pointerId), options);
  element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  element.addEventListener('wheel', wheel, options);
  return () => {
    listening.abort();
    element.style.touchAction = touchAction;
  };
}
