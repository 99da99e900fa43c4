import { MathUtils, Matrix4, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { checkRange } from '../../mesh/check-options.js';
import { frameAt, fromLatLong, toLatLong } from '../../planet/places.js';
import { isPlanet, type PlanetVolume } from '../../planet/planet-volume.js';
import { checkKeys } from '../../values/check-keys.js';
import { LIMITS } from '../../values/limits.js';
import { lengthOf } from '../../values/vectors.js';
import { checkOption } from '../../world/check-options.js';
import { WorldView } from '../world-view.js';
import { fitDepthRange } from './depth-range.js';
import { dragToFly } from './drag-to-fly.js';
import { usualPitch } from './usual-pitch.js';

/** Where a `PlanetCamera` starts. */
export interface PlanetCameraOptions {
  /** In degrees. Default: 20 north, 0 east. */
  latitude?: number;
  longitude?: number;
  /** Metres above the ground or the sea. Default: twice the radius. */
  altitude?: number;
  /** Degrees clockwise from north. Default 0. */
  heading?: number;
  /** Default 50. */
  fov?: number;
}

const EYE_HEIGHT = 1.7;
/** Radii. */
const HIGHEST = 50;
/** Metres of altitude over which travel passes from following the ground to flying level. */
const WALKING = [20, 400];

/**
 * A camera that goes from orbit down to a planet's ground. Its place is held in f64, it keeps above the ground, it tips
 * up toward the horizon as it descends, and it sets its own `near` and `far`.
 *
 * @example
 * const camera = new PlanetCamera(view, { latitude: 46, longitude: 8 });
 * camera.listenTo(renderer.domElement);
 * renderer.setAnimationLoop(() => {
 *   camera.update();
 *   view.update(camera);
 *   look.render(camera);
 * });
 */
export class PlanetCamera extends PerspectiveCamera {
  latitude: number;
  longitude: number;
  altitude: number;
  heading: number;
  /** Degrees by which it looks higher than it would by itself. */
  tilt = 0;
  /** The ground's distance from the centre, where that was last asked for. */
  private below: { of: unknown; latitude: number; longitude: number; distance: number } | undefined;

  constructor(
    private readonly worldView: WorldView,
    options: PlanetCameraOptions = {},
  ) {
    super(options?.fov);
    checkOption('The view', worldView?.type, worldView instanceof WorldView, 'a WorldView');
    checkKeys(options, 'latitude longitude altitude heading fov');
    checkRange('fov', this.fov, 1, 170);
    this.latitude = options.latitude ?? 20;
    this.longitude = options.longitude ?? 0;
    this.altitude = options.altitude ?? 2 * this.volume.planet.radius;
    this.heading = options.heading ?? 0;
    this.update();
  }

  /** Puts the camera where its properties say. Call it each frame, before the view's own `update`. */
  update(): void {
    const { volume, worldView } = this;
    const { radius } = volume.planet;
    for (const name of ['altitude', 'heading', 'tilt'] as const)
      checkOption(name, this[name], Number.isFinite(this[name]), 'a number');
    const lowest = Math.min(EYE_HEIGHT, radius / 20);
    this.altitude = MathUtils.clamp(this.altitude, lowest, Math.min(HIGHEST * radius, LIMITS.coordinate / 2));
    const { up, ahead } = this.bearings();
    const eye = up.clone().multiplyScalar(this.groundDistance() + this.altitude);
    const own = usualPitch(radius, this.altitude);
    this.tilt = MathUtils.clamp(this.tilt, -90 - own, 90 - own);
    worldView.toScene(eye, this.position);
    this.quaternion.setFromRotationMatrix(new Matrix4().lookAt(new Vector3(), ahead, up));
    this.rotateX(MathUtils.degToRad(own + this.tilt));
    this.up.copy(up);
    fitDepthRange(this, volume, eye.toArray(), this.altitude);
    this.updateMatrixWorld();
  }

  /** Moves so many metres along the sphere, on a great circle, over the poles too. */
  travel(forward: number, right: number): void {
    checkOption('The distance', [forward, right], Number.isFinite(forward + right), 'two numbers of metres');
    const { up, ahead } = this.bearings();
    const way = ahead.clone().cross(up).multiplyScalar(right).addScaledVector(ahead, forward);
    const angle = way.length() / this.volume.planet.radius;
    const turn = new Quaternion().setFromAxisAngle(up.clone().cross(way).normalize(), angle);
    const before = this.groundDistance();
    Object.assign(this, toLatLong(up.applyQuaternion(turn).toArray()));
    const { east, north } = frameAt(fromLatLong(this));
    ahead.applyQuaternion(turn);
    this.heading = MathUtils.radToDeg(Math.atan2(ahead.dot(new Vector3(...east)), ahead.dot(new Vector3(...north))));
    this.altitude -= (this.groundDistance() - before) * MathUtils.smoothstep(this.altitude, WALKING[0], WALKING[1]);
  }

  /** Dragging travels, dragging with the right button or Shift looks around, and the wheel or a pinch descends. */
  listenTo(element: HTMLElement): () => void {
    checkOption('The element', element, typeof element?.addEventListener === 'function', 'an HTML element');
    return dragToFly(this, element, () => this.volume.planet.radius);
  }

  /** A plain camera that sees what this one does now. */
  override clone(recursive?: boolean): this {
    return new PerspectiveCamera().copy(this, recursive) as this;
  }

  private get volume(): PlanetVolume {
    const { output } = this.worldView.world;
    checkOption("The view's world", output.kind === 'volume' ? output.form : output.kind, isPlanet(output), 'a planet');
    return output as PlanetVolume;
  }

  private bearings(): { up: Vector3; ahead: Vector3 } {
    const { east, north, up } = frameAt(fromLatLong(this));
    const heading = MathUtils.degToRad(this.heading);
    const ahead = new Vector3(...north).multiplyScalar(Math.cos(heading));
    return { up: new Vector3(...up), ahead: ahead.addScaledVector(new Vector3(...east), Math.sin(heading)) };
  }

  private groundDistance(): number {
    const { latitude, longitude, below } = this;
    const { planet } = this.volume;
    if (below?.of === planet && below.latitude === latitude && below.longitude === longitude) return below.distance;
    this.below = { of: planet, latitude, longitude, distance: lengthOf(planet.positionAt({ latitude, longitude })) };
    return this.below.distance;
  }
}
