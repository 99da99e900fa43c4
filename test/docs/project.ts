import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/files.js';
import { ROOT } from '../support/needs.js';
import { put } from './stand-ins.js';

/** A folder like a reader's project, in which the built package is installed, with this one's dependencies. */
export function readersProject() {
  const outer = realpathSync(scratchFolder());
  const project = join(outer, 'project');
  mkdirSync(join(project, 'node_modules'), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(outer, 'node_modules'), 'junction');
  symlinkSync(ROOT, join(project, 'node_modules/worldloom'), 'junction');
  put(join(project, 'package.json'), '{ "type": "module" }');
  return project;
}
