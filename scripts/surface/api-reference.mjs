// The API reference: an index, and a page for each subpath.
import { isNodeType } from './print-declaration.mjs';
import { byName } from './public-api.mjs';

/** @import { Entry, PublicApi } from './public-api.mjs' */

const ORIGIN = 'Generated from the declarations by `npm run docs`.';

/**
 * @param {string} subpath
 * @returns {string}
 */
function pageOf(subpath) {
  return `${subpath.replace(/^worldloom\//, '').replaceAll('/', '-')}.md`;
}

/**
 * @param {Entry} entry
 * @returns {string} Such as `function` or `type`.
 */
function kindOf({ declaration: { statements } }) {
  const { type } = statements[0].declaration ?? statements[0];
  return (
    { TSDeclareFunction: 'function', ClassDeclaration: 'class', VariableDeclaration: 'const' }[String(type)] ?? 'type'
  );
}

/**
 * @param {Entry} entry
 * @param {string} [from] The subpath whose page holds the link. Default: the index.
 * @returns {string}
 */
function linkTo(entry, from) {
  const page = from === entry.subpath ? '' : `${from ? '' : 'api/'}${pageOf(entry.subpath)}`;
  return `[\`${entry.name}\`](${page}#${kindOf(entry)}-${entry.name.toLowerCase()})`;
}

/**
 * @param {string} code
 * @returns {string}
 */
function fenced(code) {
  return `\`\`\`ts\n${code.trim()}\n\`\`\``;
}

/**
 * @param {PublicApi} api
 * @param {Entry} entry
 * @returns {string}
 */
function sectionOf(api, entry) {
  const [words, ...examples] = api.docOf(entry).split(/^@example\s*$/m);
  const used = [...new Set(entry.mentions.map(({ target }) => api.entryOf(target)))].filter((each) => each !== entry);
  return [
    `### ${kindOf(entry)} ${entry.name}`,
    words.replace(/^@param (\w+)/gm, '`$1`:').trim(),
    fenced(api.print(entry, { comments: true })),
    ...examples.map((example) => `For example:\n\n${fenced(example)}`),
    used.length > 0 && `See ${used.map((each) => linkTo(each, entry.subpath)).join(', ')}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/**
 * @param {PublicApi} api
 * @param {string} subpath
 * @returns {{ own: Entry[], nodes: string[], others: string[] }} The last two as Markdown.
 */
function contentsOf(api, subpath) {
  /** @type {ReturnType<typeof contentsOf>} */
  const contents = { own: [], nodes: [], others: [] };
  for (const [name, target] of [...(api.subpaths.get(subpath) ?? [])].sort(byName)) {
    const type = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (!('module' in target)) contents.others.push(`\`${name}\` of ${target.from}`);
    else if (isNodeType(target)) contents.nodes.push(`[\`${name}\`](../nodes.md#${type})`);
    else if (api.entryOf(target).subpath === subpath) contents.own.push(api.entryOf(target));
    else contents.others.push(linkTo(api.entryOf(target), subpath));
  }
  return contents;
}

/**
 * @param {PublicApi} api
 * @param {string} subpath
 * @returns {string}
 */
function pageFor(api, subpath) {
  const { own, nodes, others } = contentsOf(api, subpath);
  const groups = {
    'Functions, classes and constants': own.filter((entry) => kindOf(entry) !== 'type'),
    Types: own.filter((entry) => kindOf(entry) === 'type'),
    'Parts of those, which are not exported': api.partsOf(subpath),
  };
  return [
    `# ${subpath}`,
    `${api.summaryOf(subpath)} ${ORIGIN} See [the other subpaths](../api.md).`,
    nodes.join(', '),
    others.length > 0 && `It also exports ${others.join(', ')}.`,
    ...Object.entries(groups).flatMap(([title, entries]) =>
      entries.length > 0 ? [`## ${title}`, ...entries.map((entry) => sectionOf(api, entry))] : [],
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/**
 * @param {PublicApi} api
 * @returns {Record<string, string>} The pages, by their paths under docs/.
 */
export function apiReference(api) {
  const subpaths = [...api.subpaths.keys()];
  const rows = subpaths.map((subpath) => {
    const values = contentsOf(api, subpath).own.filter((entry) => kindOf(entry) !== 'type');
    const links = values.map((entry) => linkTo(entry)).join(', ');
    return `| [\`${subpath}\`](api/${pageOf(subpath)}) | ${api.summaryOf(subpath)} | ${links} |`;
  });
  const index = [
    '# API reference',
    `${ORIGIN} [Library](library.md) shows how the parts fit together, and [Nodes](nodes.md) has every node's parameters.`,
    ['| Import | For | Has, with their types |', '|---|---|---|', ...rows].join('\n'),
  ];
  return {
    'api.md': index.join('\n\n'),
    ...Object.fromEntries(subpaths.map((subpath) => [`api/${pageOf(subpath)}`, pageFor(api, subpath)])),
  };
}
