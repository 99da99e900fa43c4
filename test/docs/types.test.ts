import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/cli.js';
import { ROOT } from '../support/needs.js';
import { PAGES } from './pages.js';
import { readersProject } from './project.js';
import { put } from './stand-ins.js';

const three = (name) => `import('three/webgpu').${name}`;

/** What a fragment may leave to its reader. It gets only those that its first line names. */
const READERS_OWN = {
  renderer: three('WebGPURenderer'),
  scene: three('Scene'),
  camera: three('PerspectiveCamera'),
  raycaster: three('Raycaster'),
  mesh: three('InstancedMesh'),
  material: three('MeshStandardNodeMaterial'),
  sway: three("Node<'vec3'>"),
  myWater: `() => ${three('Material')}`,
  myObjects: three('Object3D[]'),
  controls: "import('three/addons/controls/OrbitControls.js').OrbitControls",
  world: "import('worldloom').World",
  edited: "import('worldloom').World",
  view: "import('worldloom/three').WorldView",
  overlays: "import('worldloom/three').Overlays",
  physics: "import('@dimforge/rapier3d-compat').World",
  players: '{ position: [number, number, number] }[]',
  dragged: '[number, number]',
  redraw: '() => void',
  count: 'number',
  url: 'string',
  password: 'string',
  plugins: 'string[]',
  signal: 'AbortSignal',
};

const project = readersProject();

test("the manual's TypeScript and JavaScript agree with the built package's types", async () => {
  const files = PAGES.flatMap(({ path, blocks }) =>
    blocks
      .filter(({ language }) => language === 'ts' || language === 'js')
      .map(({ language, code, line, fragment = '', file }) => {
        const given = fragment.split(/\W+/).filter((word) => Object.hasOwn(READERS_OWN, word));
        const declarations = given.map((name) => `declare const ${name}: ${READERS_OWN[name]};`).join('');
        if (file) put(join(project, path, file), code);
        // Padded, so that an error has the line that it has in the page.
        const name = join(path, `block-${line}.${language}`);
        put(join(project, name), `${'\n'.repeat(line)}${code}${declarations}`);
        return name;
      }),
  );
  expect(files.length).toBeGreaterThan(40);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    allowJs: true,
    checkJs: true,
    skipLibCheck: true,
    module: 'preserve',
    moduleDetection: 'force',
    target: 'es2023',
    types: ['node'],
  };
  put(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { status, stdout, stderr } = await run(process.execPath, [tsc, '-p', '.'], { cwd: project });
  expect(status, stdout + stderr).toBe(0);
});
