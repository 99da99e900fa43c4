import { once } from 'node:events';
import { appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { buildWorld, loadWorld } from '../../dist/index.js';
import { parseAddress } from '../../dist/queue/address.js';
import { differenceOf, editionOf, queueOf } from '../../dist/queue/edition.js';
import { connectQueue } from '../../dist/queue/index.js';
import { get, Lost, put } from '../../dist/queue/store.js';
import { worldloomIn } from '../support/cli.js';
import { rejection, scratchFolder } from '../support/files.js';
import { ROOT, testWith } from '../support/needs.js';
import { copyPackage } from '../support/package-copy.js';
import { freePort, startServer, startWorker, until } from './fleet.js';

const folder = scratchFolder();
const at = (name) => join(folder, name);
const worldloom = worldloomIn(folder);
const SECRET = 'sw0rdfish';
const OURS = editionOf([]);
const FLAT = { bounds: [0, 0, 16, 16], nodes: { ground: { type: 'terrain', height: 1 } } };

async function buildOn(url, options = {}) {
  const queue = await connectQueue(url, { wait: 1, ...options });
  const world = await loadWorld(FLAT, { plugins: options.plugins });
  return buildWorld(world, { workers: queue }).finally(() => queue.close());
}

test('an address is read in full, and a malformed one is never quoted', () => {
  expect(parseAddress('rediss://me:a%2Fb%23@queue.example/3', 'other')).toEqual({
    shown: 'rediss://queue.example:6379/3',
    options: {
      host: 'queue.example',
      port: 6379,
      db: 3,
      username: 'me',
      password: 'a/b#',
      tls: { servername: 'queue.example' },
    },
  });
  expect(parseAddress('valkey://[::1]:7', SECRET).options).toEqual({ host: '::1', port: 7, db: 0, password: SECRET });
  expect(parseAddress('unix:///run/my%20queue').options.path).toBe('/run/my queue');
  for (const address of [
    '',
    'redis://',
    `${SECRET}@host:6379`,
    `http://:${SECRET}@host`,
    `redis://:${SECRET}/x@host`,
    `redis://me:12/${SECRET}@host`,
    `redis://me:12#${SECRET}@host`,
    `redis://:${SECRET}%@host`,
    `redis://host?password=${SECRET}`,
    `unix://:${SECRET}@/run/queue`,
  ])
    expect(() => parseAddress(address), address).toThrow(new RegExp(`^The queue's address (?!.*${SECRET})`));
});

test('with no server, or a silent one, the error comes by itself and shows no password', async () => {
  const url = `redis://me:${SECRET}@127.0.0.1:${await freePort()}`;
  const silent = createServer((socket) => socket.on('error', () => {})).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  onTestFinished(() => void silent.close());
  const [unanswered, ...runs] = await Promise.all([
    rejection(connectQueue(`redis://:${SECRET}@127.0.0.1:${silent.address().port}`)),
    worldloom('build', 'world.yaml', '-o', 'out/', '--queue', url, '--debug', '--json'),
    worldloom('worker', '--queue', url, '--debug'),
    worldloom('build', 'world.yaml', '-o', 'out/', `--queu=${url}`),
    worldloom('worker'),
    worldloom('worker', '--queue', url, '--lease', url, '--debug', '--json'),
  ]);
  expect(unanswered.message).toMatch(/no answer in 4 s/);
  expect(runs.map(({ status }) => status)).toEqual([1, 1, 2, 2, 2]);
  for (const { stderr } of runs.slice(0, 2))
    expect(stderr).toMatch(/The queue at redis:\/\/127.0.0.1:\d+ cannot be used: .*ECONNREFUSED.*\[QUEUE_FAILED\]/);
  expect(inspect([unanswered, runs], { depth: 9, maxStringLength: null })).not.toContain(SECRET);
});

testWith('redis')('a wrong password or database, a full server and a lack of workers are each named', async () => {
  const { url, port, redis, stop } = await startServer(folder, { password: SECRET });
  for (const [address, options, message] of [
    [url, {}, /NOAUTH.*Give the right password/],
    [`redis://:not-${SECRET}@127.0.0.1:${port}`, {}, /WRONGPASS/],
    [`${url}/99`, { password: SECRET }, /DB index is out of range/],
    [url, { password: SECRET }, /No worker has served .* "worldloom worker --queue URL"/],
  ]) {
    const error = await rejection(buildOn(address, options));
    expect([error.code, error.message]).toEqual(['QUEUE_FAILED', expect.stringMatching(message)]);
    expect(inspect(error, { depth: 9 })).not.toContain(SECRET);
  }

  const worker = await startWorker(folder, `${url}/2`, ['--lease=3600'], { env: { WORLDLOOM_QUEUE_PASSWORD: SECRET } });
  const queue = await connectQueue(`${url}/2`, { password: SECRET, wait: 2 });
  onTestFinished(() => queue.close());
  const build = async () => buildWorld(await loadWorld(FLAT), { workers: queue });
  await redis.config('SET', 'maxmemory', '1');
  expect((await rejection(build())).message).toMatch(/OOM .* Raise the server's maxmemory/);
  await redis.config('SET', 'maxmemory', '0');
  expect((await build()).counts).toEqual({ ground: 1 });
  // Its long lease does not keep others from looking for the jobs of silent workers.
  await redis.select(2);
  expect(await redis.pttl(`worldloom:${queueOf(OURS)}:stalled-check`)).toBeLessThanOrEqual(2000);
  await stop();
  expect((await rejection(build())).message).toMatch(/has not answered for 4 s/);
  // A worker can be stopped while its server is away.
  expect([await worker.stop('SIGTERM'), worker.stderr]).toEqual([0, expect.stringMatching(/Trying again.\n$/)]);
});

testWith('redis')('workers refuse a build with another version, other code or other plugins', async () => {
  const { url } = await startServer(folder);
  const copy = at('copy');
  copyPackage(copy, ['queue/edition.js']);
  cpSync(join(ROOT, 'node_modules/pako'), join(copy, 'node_modules/pako'), { recursive: true, dereference: true });
  symlinkSync(join(ROOT, 'node_modules'), at('node_modules'));
  const version = join(copy, 'dist/values/version.chunk.js');
  const program = join(copy, 'dist/cli/main.js');
  const plugin = (name, helper) => {
    mkdirSync(at(name), { recursive: true });
    writeFileSync(
      at(`${name}/${name}.mjs`),
      `import './helper.mjs'; export * from '${new URL('plugin.mjs', import.meta.url)}';`,
    );
    writeFileSync(at(`${name}/helper.mjs`), helper);
    return at(`${name}/${name}.mjs`);
  };

  const theirs = await import(join(copy, 'dist/queue/edition.js'));
  let edition = theirs.editionOf([]);
  expect(edition).toEqual(OURS);
  for (const file of ['dist/noise/noise.chunk.js', 'node_modules/pako/dist/pako.mjs']) {
    const before = edition;
    appendFileSync(join(copy, file), '// patched');
    edition = theirs.editionOf([]);
    expect(queueOf(edition)).not.toBe(queueOf(before));
    expect(differenceOf(edition, before)).toMatch(/runs other code/);
  }

  writeFileSync(version, readFileSync(version, 'utf8').replace(/(?<=\bVERSION = ")[^"]+/, '99.0.0'));
  const newer = await startWorker(folder, url, [], { program });
  const plugged = await startWorker(folder, url, ['--plugin', plugin('theirs', '// one'), '--json']);
  const { message } = await rejection(buildOn(url));
  for (const reason of [/runs Worldloom 99.0.0, not/, /has other plugins: theirs.mjs \(\w+\), not none/])
    expect(message).toMatch(reason);

  // A plugin is known by its content and that of its files, not by its name.
  expect((await rejection(buildOn(url, { plugins: [plugin('ours', '// two')] }))).message).toMatch(/Every worker/);
  const notices = [];
  const fit = { plugins: [plugin('ours', '// one')], wait: 60, onNotice: (notice) => notices.push(notice) };
  expect((await buildOn(url, fit)).counts).toEqual({ ground: 1 });
  expect(notices.filter((notice) => notice.endsWith('It takes no part.'))).toHaveLength(1);

  // A worker whose code has changed under it stops, rather than run what it did not announce.
  const queue = await connectQueue(url, { plugins: fit.plugins });
  onTestFinished(() => queue.close());
  const world = await loadWorld(FLAT, { plugins: fit.plugins });
  plugin('theirs', '// three');
  const unserved = rejection(buildWorld(world, { workers: queue }));
  expect([await plugged.ended, plugged.stderr]).toEqual([1, expect.stringMatching(/has changed on disk/)]);
  await until(() => newer.stderr.includes('Refusing the build'));
  await queue.close();
  expect((await unserved).code).toBe('CANCELLED');
  expect([await newer.stop('SIGINT'), newer.stdout]).toEqual([0, 'Stopped after 0 jobs.\n']);
});

testWith('redis')('a stored value comes back as it was, or not at all', async () => {
  const { redis } = await startServer(folder);
  const heights = Float64Array.from({ length: 1_100_000 }, (_, index) => index / 7);
  const small = {
    part: new Float32Array([1, 2, 3]).subarray(1),
    odd: [undefined, -0, NaN, -Infinity],
    map: new Map([[1, 'a']]),
  };
  const hash = await put(redis, () => 'value', { heights, small });
  const back = await get(redis, 'value', hash);
  expect([back.small, Buffer.from(back.heights.buffer).equals(Buffer.from(heights.buffer))]).toEqual([small, true]);
  for (const damage of [
    () => redis.hset('value', '1', 'torn'),
    () => redis.hdel('value', '2'),
    () => redis.del('value'),
  ]) {
    await damage();
    expect(await rejection(get(redis, 'value', hash))).toBeInstanceOf(Lost);
    await get(redis, 'value', await put(redis, () => 'value', { heights, small }));
  }
});
