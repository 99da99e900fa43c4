// A declaration as a user meets it: without private members or paths, and with lists of choices written out.
import { bare, isPrivate, walk } from './declarations.mjs';

/** @import { Declaration, Declarations, Module } from './declarations.mjs' */

/** @typedef {{ start: number, end: number, text: string | Declaration }} Change */
/**
 * `needsName` if it is the very type of an argument, a result or a property, and not only a part of one.
 * @typedef {{ target: Declaration, needsName: boolean }} Mention
 */

/**
 * @param {Declaration} declaration
 * @returns {any} The type that a constant is declared with.
 */
function typeOfConstant({ statements }) {
  return bare(statements[0]).declarations?.[0].id.typeAnnotation?.typeAnnotation;
}

/**
 * @param {Declaration} declaration
 * @returns {boolean}
 */
export function isNodeType(declaration) {
  const type = typeOfConstant(declaration);
  return (type?.qualifier ?? type?.typeName)?.name === 'NodeType';
}

/**
 * @param {Declarations} declarations
 * @param {Module} module
 * @param {any} name What follows `typeof`.
 * @returns {{ type: any, text: string } | undefined}
 */
function typeOf(declarations, module, name) {
  if (name.left) {
    const outer = typeOf(declarations, module, name.left);
    const member = outer?.type.members?.find((/** @type {any} */ { key }) => key.name === name.right.name);
    return member && { ...outer, type: member.typeAnnotation.typeAnnotation };
  }
  const constant = declarations.find(module, name.name);
  const type = constant && typeOfConstant(constant);
  return type && { type, text: constant.module.text };
}

/**
 * @param {Declarations} declarations
 * @param {Module} module
 * @param {any} node
 * @returns {string | undefined} The union that `(typeof LIST)[number]` or `keyof typeof TABLE` comes to.
 */
function choicesOf(declarations, module, node) {
  const isKeys = node.operator === 'keyof';
  if (!isKeys && node.indexType?.type !== 'TSNumberKeyword') return undefined;
  const operand = isKeys ? node.typeAnnotation : node.objectType;
  const query = operand.type === 'TSParenthesizedType' ? operand.typeAnnotation : operand;
  const found = query.type === 'TSTypeQuery' ? typeOf(declarations, module, query.exprName) : undefined;
  if (!found) return undefined;
  const { members, typeAnnotation: list = found.type } = found.type;
  const choices = isKeys
    ? members?.map((/** @type {any} */ { key }) => `'${key.name ?? key.value}'`)
    : list.elementTypes?.map((/** @type {any} */ { start, end }) => found.text.slice(start, end).replaceAll('"', "'"));
  return choices?.join(' | ');
}

/**
 * @param {any} node
 * @returns {any} The identifier by which it names another declaration, if it does.
 */
function nameIn(node) {
  const isHeritage = node.type === 'TSInterfaceHeritage' || node.type === 'TSClassImplements';
  let name = node.typeName ?? node.exprName ?? node.qualifier ?? node.superClass;
  if (isHeritage) name = node.expression;
  if (node.computed) name = node.key;
  while (name?.left) name = name.left;
  return name?.type === 'Identifier' ? name : undefined;
}

/**
 * @param {Declaration} target
 * @param {any[]} outer
 * @returns {boolean}
 */
function needsName({ statements }, outer) {
  const node = bare(statements[0]);
  const isType = ['TSInterfaceDeclaration', 'TSTypeAliasDeclaration', 'ClassDeclaration'].includes(node.type);
  const isComputed = node.type === 'TSTypeAliasDeclaration' && node.typeParameters;
  const isPart = outer[0].type === 'TSIntersectionType' || /^(Pick|Omit)$/.test(outer[1]?.typeName?.name);
  return isType && !isComputed && !isPart && outer.some(({ type }) => type === 'TSTypeAnnotation');
}

/**
 * @param {Declarations} declarations
 * @param {Declaration} declaration
 * @returns {{ changes: Change[], mentions: Mention[] }}
 */
export function readDeclaration(declarations, declaration) {
  const { module, statements } = declaration;
  /** @type {{ changes: Change[], mentions: Mention[] }} */
  const { changes, mentions } = { changes: [], mentions: [] };
  const generics = new Set();
  walk(statements, (node) => {
    if (node.type === 'TSTypeParameter' || node.type === 'TSMappedType') generics.add((node.name ?? node.key).name);
    return true;
  });
  walk(statements, (node, outer) => {
    const { start, end } = node;
    const choices = choicesOf(declarations, module, node);
    if (choices) changes.push({ start, end, text: outer[0].type === 'TSArrayType' ? `(${choices})` : choices });
    // A private constructor is shown, since it says that there is no public one.
    const isHidden = isPrivate(node) && node.kind !== 'constructor';
    if (isHidden) changes.push({ start: commentBefore(module, node)?.start ?? start, end, text: '' });
    if (choices || isHidden) return false;

    if (node.type === 'ObjectPattern')
      changes.push({ start, end: node.typeAnnotation.start, text: node.optional ? 'options?' : 'options' });
    if (node === bare(outer.at(-1) ?? node) && (node.id ?? node.declarations)) {
      const id = node.id ?? node.declarations[0].id;
      changes.push({ start: id.start, end: id.start + id.name.length, text: declaration });
    }
    const name = nameIn(node);
    const from = node.type === 'TSImportType' ? node.source.value : undefined;
    const target = name && (from || !generics.has(name.name)) && declarations.find(module, name.name, from);
    if (target) {
      changes.push({ start: from ? start : name.start, end: name.end, text: target });
      mentions.push({ target, needsName: needsName(target, outer) });
    }
    return true;
  });
  return { changes, mentions };
}

/**
 * @param {Module} module
 * @param {{ start: number }} node
 * @returns {Module['comments'][number] | undefined}
 */
export function commentBefore({ comments, text }, { start }) {
  const comment = comments.findLast(({ end }) => end <= start);
  return comment?.value.startsWith('*') && text.slice(comment.end, start).trim() === '' ? comment : undefined;
}

/**
 * @param {Declaration} declaration
 * @param {Change[]} changes From `readDeclaration`.
 * @param {{ nameOf: (declaration: Declaration) => string, comments: boolean }} manner
 * @returns {string}
 */
export function printDeclaration({ module, statements }, changes, { nameOf, comments }) {
  const all = [...changes, ...(comments ? [] : module.comments.map(({ start, end }) => ({ start, end, text: '' })))];
  const printed = statements.map(({ start, end }) => {
    let [text, at] = ['', start];
    for (const change of all.toSorted((one, other) => one.start - other.start || other.end - one.end)) {
      if (change.start < at || change.end > end) continue;
      text +=
        module.text.slice(at, change.start) + (typeof change.text === 'string' ? change.text : nameOf(change.text));
      at = change.end;
    }
    return (text + module.text.slice(at, end)).replace(/^(export )?(declare )?/, '');
  });
  const lines = printed.join('\n').split(/\r?\n/);
  return lines
    .filter((line) => line.trim() !== '')
    .map((line) => line.trimEnd().replace(/^( {4})+/, (indent) => indent.slice(indent.length / 2)))
    .join('\n')
    .replace(/(?<!\*\/)\n(?: {2})* \| /g, ' | ');
}
