import { importFile } from '../../document/import-files.js';
import { chooseFiles } from '../../ui/choose-files.js';

const ENDINGS: Readonly<Record<string, string>> = {
  model: '.glb,.gltf,.vox',
  document: '.yaml,.yml,.json',
};

/** Asks for a file of a format and copies it beside the world. Gives the path to write, unless the user cancels. */
export async function pickFile(format: string): Promise<string | undefined> {
  const [file] = await chooseFiles({ accept: ENDINGS[format] ?? '' });
  return file && importFile(file);
}
