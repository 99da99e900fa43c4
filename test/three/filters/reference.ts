// The filters as docs/look.md defines them, in f64, a pixel and a sector at a time.
import { MathUtils, Vector3 } from 'three';
import { makeCamera } from './scenes.js';

const { clamp, smoothstep } = MathUtils;
const SECTORS = [0, 1, 2, 3, 4, 5, 6, 7];
const total = (values) => values.reduce((a, b) => a + b, 0);

function disc(radius) {
  const span = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  return span.flatMap((y) => span.map((x) => [x, y])).filter(([x, y]) => Math.hypot(x, y) < radius + 0.5);
}

/** For each pixel, the mean colour and variance under each kernel of [x, y, weight]. */
function statistics({ width, height, data }, kernels) {
  return Array.from({ length: width * height }, (_, pixel) =>
    kernels.map((kernel) => {
      const row = Math.floor(pixel / width);
      const at = kernel.map(
        ([x, y]) => clamp(row + y, 0, height - 1) * width + clamp((pixel % width) + x, 0, width - 1),
      );
      const weight = total(kernel.map((tap) => tap[2]));
      const average = (value) => total(kernel.map((tap, index) => tap[2] * value(at[index] * 4))) / weight;
      const mean = [0, 1, 2].map((channel) => average((texel) => data[texel + channel]));
      const variance = total(mean.map((middle, channel) => average((texel) => (data[texel + channel] - middle) ** 2)));
      return { mean, variance };
    }),
  );
}

export function referenceKuwahara(image, { radius, sharpness }) {
  const zeta = 1 / radius;
  const eta = (zeta + Math.cos((3 * Math.PI) / 16)) / Math.sin((3 * Math.PI) / 16) ** 2;
  const polynomial = (x, y, sector) => {
    const angle = Math.atan2(y, x) - (sector * Math.PI) / 4;
    const length = Math.hypot(x, y) / radius;
    return Math.max(0, length * Math.cos(angle) + zeta - eta * (length * Math.sin(angle)) ** 2) ** 2;
  };
  const kernels = SECTORS.map((sector) =>
    disc(radius)
      .map(([x, y]) => {
        const share = polynomial(x, y, sector) / total(SECTORS.map((other) => polynomial(x, y, other)));
        return [x, y, share * Math.exp((-2 * (x * x + y * y)) / radius ** 2)];
      })
      .filter((tap) => tap[2] > 0),
  );
  return statistics(image, kernels).flatMap((sectors, pixel) => {
    const weights = sectors.map(({ variance }) => (Math.sqrt(variance) + 0.001) ** -sharpness);
    const blend = (channel) => total(sectors.map(({ mean }, index) => mean[channel] * weights[index])) / total(weights);
    return [blend(0), blend(1), blend(2), image.data[pixel * 4 + 3]];
  });
}

/** Where sectors tie within rounding either may win, so this takes the one nearest to what was `found`. */
export function referenceFastKuwahara(image, { radius }, found) {
  const kernels = SECTORS.map((sector) => {
    const inside = ([x, y]) => (Math.round((Math.atan2(y, x) * 180) / Math.PI) - 45 * sector + 720) % 360 < 90;
    const taps = disc(radius).filter(([x, y]) => (x ^ y) & 1 && inside([x, y]));
    return [[0, 0], ...taps].map(([x, y]) => [x, y, 1]);
  });
  return statistics(image, kernels).flatMap((sectors, pixel) => {
    const least = Math.min(...sectors.map(({ variance }) => variance));
    const miss = ({ mean }) => total(mean.map((value, channel) => Math.abs(value - found[pixel * 4 + channel])));
    const tied = sectors.filter(({ variance }) => variance <= least * 1.0001 + 1e-9);
    return [...tied.sort((a, b) => miss(a) - miss(b))[0].mean, image.data[pixel * 4 + 3]];
  });
}

/** The opacity of the line at each pixel. */
export function referenceOutline(job) {
  const { width, height, data, orthographic } = job;
  const { thickness, strength, gap, creaseAngle, fade } = job.options;
  const camera = makeCamera(job);
  return data.map((_, pixel) => {
    const column = clamp(pixel % width, 2 * thickness, width - 1 - 2 * thickness);
    const row = clamp(Math.floor(pixel / width), 2 * thickness, height - 1 - 2 * thickness);
    const depth = (x, y) => data[(row + y * thickness) * width + column + x * thickness];
    const point = (x, y) =>
      new Vector3((column + x * thickness + 0.5) / width, 1 - (row + y * thickness + 0.5) / height, depth(x, y))
        .multiplyScalar(2)
        .subScalar(1)
        .applyMatrix4(camera.projectionMatrixInverse);
    const distance = -point(0, 0).z;
    const nearness = (x, y) => (orthographic ? point(x, y).z / distance : -distance / point(x, y).z);

    const drops = [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ].map(([x, y]) =>
      [-1, 0, 1].map((step) => nearness(x * step, y * step) - nearness(x * (step + 1), y * (step + 1))),
    );
    const ahead = Math.max(...drops.map(([before, drop, after]) => drop - 2 * Math.max(before, after, 0)));
    const behind = Math.max(...drops.map(([before, drop, after]) => 2 * Math.min(before, after, 0) - drop));

    const normal = (x, y) =>
      point(x, 0)
        .sub(point(0, 0))
        .cross(point(0, y).sub(point(0, 0)));
    const bend = Math.min(normal(1, 1).angleTo(normal(-1, -1)), normal(1, -1).angleTo(normal(-1, 1)));
    const curvatures = [depth(1, 0) + depth(-1, 0), depth(0, 1) + depth(0, -1)].map((sum) => sum - 2 * depth(0, 0));
    const crease =
      smoothstep(MathUtils.radToDeg(bend), creaseAngle / 2, creaseAngle) *
      smoothstep(Math.max(...curvatures.map(Math.abs)) * 2 ** 24, 4, 8) *
      (1 - smoothstep(behind, gap / 4, gap / 2));
    return strength * Math.max(smoothstep(ahead, gap / 2, gap), crease) * (1 - smoothstep(distance, ...fade));
  });
}
