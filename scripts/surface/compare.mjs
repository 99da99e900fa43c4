const MOST_SHOWN = 30;

/**
 * @param {string} text
 * @returns {string[]} Each line after those that it lies under, so that it is the same wherever it moves.
 */
function placedLines(text) {
  /** @type {string[]} */
  const outer = [];
  let heading = '';
  return text.split(/\r?\n/).flatMap((line) => {
    const [depth, own] = [line.search(/\S/) / 2, line.trim()];
    if (own === '' || /^[})\];]+$/.test(own)) return [];
    if (line.startsWith('# ')) {
      heading = own.slice(2);
      outer.length = 0;
      return heading;
    }
    const within = outer.slice(0, depth).filter(Boolean);
    outer.length = depth;
    outer.push(
      own.replace(/^(?:(?:export|abstract|readonly|static|get|interface|class|type|function|const) )*([\w$]*).*/, '$1'),
    );
    return [heading, ...within, own].join(' > ');
  });
}

/**
 * @param {string[]} lines
 * @param {string[]} others
 * @returns {string[]} Those left when each of the others has taken one away.
 */
function without(lines, others) {
  const counts = new Map();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => counts.set(line, (counts.get(line) ?? 0) - 1).get(line) < 0);
}

/**
 * @param {string} title
 * @param {string[]} lines
 * @returns {string[]}
 */
function listed(title, lines) {
  const more = lines.length > MOST_SHOWN ? [`and ${lines.length - MOST_SHOWN} more`] : [];
  return lines.length > 0 ? [title, ...[...lines.slice(0, MOST_SHOWN), ...more].map((line) => `  ${line}`)] : [];
}

/**
 * @param {string} recorded
 * @param {string} current
 * @returns {string | undefined} How a part of the surface has changed, and what to do; nothing if it has not.
 */
export function describeChange(recorded, current) {
  const [before, now] = [placedLines(recorded), placedLines(current)];
  const lines = [
    ...listed('Gone or changed, which may break what users have written:', without(before, now)),
    ...listed('New, and supported for good once it is released:', without(now, before)),
  ];
  return lines.length > 0
    ? [...lines, 'If that is meant, run "npm run surface" and commit the result.'].join('\n')
    : undefined;
}
