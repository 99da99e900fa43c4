/** One spelling of a path, so that a file has one entry however documents write it. */
export function plainPath(path: string): string {
  const [root] = /^(\/*)/.exec(path.replaceAll('\\', '/')) as string[];
  const steps: string[] = [];
  for (const step of path.split(/[/\\]/)) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return root + steps.join('/');
}

/** `hamlet.recipe.yaml` gives `hamlet` and `.recipe.yaml`. */
export function splitName(path: string): [stem: string, extension: string] {
  const [extension] = /(\.(recipe|edits|assets))?\.[^./]+$/i.exec(path) ?? [''];
  return [path.slice(0, path.length - extension.length), extension];
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With its last slash, or empty. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** A file's name without its folder and extension. */
export function stemOf(path: string): string {
  return splitName(baseName(path))[0];
}

export function isOutside(path: string): boolean {
  return /^(\.\.\/|\/|[a-z]+:)/i.test(path);
}

/** Whether it holds YAML or JSON. */
export function isDataFile(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path);
}
