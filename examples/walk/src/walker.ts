import { PointerLockControls } from 'three/addons/controls/PointerLockControls.js';
import { type Camera, Vector3 } from 'three/webgpu';
import type { WorldView } from 'worldloom/three';

const EYE_HEIGHT = 1.7;
/** Metres a second. */
const WALKING_SPEED = 4;
const FLYING_SPEED = 40;
const RUNNING_FACTOR = 4;

/** First-person controls. The camera is their only state, so the view is free to shift the origin under them. */
export class Walker {
  flying = false;
  readonly controls: PointerLockControls;
  private readonly held = new Set<string>();

  constructor(
    private readonly camera: Camera,
    private readonly view: WorldView,
    canvas: HTMLElement,
  ) {
    this.controls = new PointerLockControls(camera, canvas);
    addEventListener('keydown', (event) => this.held.add(event.code));
    addEventListener('keyup', (event) => this.held.delete(event.code));
    addEventListener('blur', () => this.held.clear());
  }

  update(seconds: number): void {
    const { camera, controls, view, flying } = this;
    const running = this.held.has('ShiftLeft') || this.held.has('ShiftRight');
    const speed = (flying ? FLYING_SPEED : WALKING_SPEED) * (running ? RUNNING_FACTOR : 1);
    const step = new Vector3(
      this.axis(['KeyD', 'ArrowRight'], ['KeyA', 'ArrowLeft']),
      flying ? this.axis(['KeyE'], ['KeyQ']) : 0,
      this.axis(['KeyW', 'ArrowUp'], ['KeyS', 'ArrowDown']),
    ).setLength(speed * seconds);
    controls.moveRight(step.x);
    controls.moveForward(step.z);
    camera.position.y += step.y;

    // heightAt takes world metres. With `coarse` it answers even before the finest ground has arrived.
    const { x, z } = view.toWorld(camera.position);
    const ground = view.heightAt(x, z, { coarse: true });
    if (ground === undefined) return;
    const eye = Math.max(ground, (view.seaLevel ?? -Infinity) - 1) + EYE_HEIGHT;
    camera.position.y = flying ? Math.max(camera.position.y, eye) : eye;
  }

  private axis(plus: string[], minus: string[]): number {
    const isHeld = (code: string): boolean => this.held.has(code);
    return Number(plus.some(isHeld)) - Number(minus.some(isHeld));
  }
}
