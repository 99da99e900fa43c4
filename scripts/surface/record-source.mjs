// What no type lists, and so is gathered from the source: the codes of warnings, and the routes of the studio's server.

/**
 * @param {string[]} texts
 * @param {RegExp} pattern
 * @returns {string[]} What its first group matches, each once and in order.
 */
function gather(texts, pattern) {
  return [...new Set(texts.flatMap((text) => [...text.matchAll(pattern)].map(([, found]) => found)))].sort();
}

/**
 * A warning is made as `{ code: 'X' }` or `{ code: a ? 'X' : 'Y' }`, or by giving its code to a `warn` or a `tally`.
 * @param {string[]} texts Of the library's source files.
 * @returns {string[]} With some codes of errors and faults among them.
 */
function statedCodes(texts) {
  const places = gather(texts, /(\bcode(?::| =) [^,;\n]*|\b(?:warn\w*|tally)\(\s*(?:'\w+',\s*)?'\w+')/g);
  return gather(places, /'([A-Z][A-Z_]+)'/g);
}

/**
 * @param {string[]} texts Of the library's source files.
 * @param {{ errors: string[], faults: string[], unmet: string[], regions: string[] }} listed
 * @param {(code: string) => number} statusOf The exit status of an error.
 * @returns {string}
 */
export function recordCodes(texts, listed, statusOf) {
  const known = Object.values(listed).flat();
  const sections = {
    errors: listed.errors.map((code) => `${code}  (exit status ${statusOf(code)})`),
    warnings: statedCodes(texts).filter((code) => !known.includes(code)),
    faults: listed.faults,
    'unmet requirements': listed.unmet,
    'errors of region requests': listed.regions,
  };
  return Object.entries(sections)
    .map(([title, codes]) => [`# ${title}`, ...codes.toSorted().map((code) => `  ${code}`)].join('\n'))
    .join('\n\n');
}

/**
 * @param {string[]} texts Of the server's source files.
 * @returns {string}
 */
export function recordRoutes(texts) {
  const routes = gather(texts, /'((?:GET|POST|PUT|PATCH|DELETE) \/[^']*)'/g);
  return ['# worldloom studio, under its token', ...routes.map((route) => `  ${route}`)].join('\n');
}
