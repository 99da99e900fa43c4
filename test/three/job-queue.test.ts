import { expect, test } from 'vitest';
import { Job, JobQueue } from '../../src/three/job-queue.js';
import { nextFrame } from './view-support.js';

function rig(priorities, mostRunning = 2) {
  const log = { started: [], installed: [], failed: [] };
  const runs = new Map();
  const jobs = priorities.map((priority) => {
    const job = new Job(
      (signal) =>
        new Promise((resolve, reject) => {
          log.started.push(priority);
          const finish = () => resolve({ bytes: 10, install: () => log.installed.push(priority) });
          runs.set(priority, { signal, finish, reject });
        }),
    );
    job.priority = priority;
    return job;
  });
  return { log, runs, jobs, queue: new JobQueue(mostRunning, (error) => log.failed.push(error.message)) };
}

test('the most urgent jobs run first, and each that ends starts the next without waiting for a frame', async () => {
  const { log, runs, jobs, queue } = rig([5, 1, 9, 3]);
  queue.want(jobs);
  expect(log.started).toEqual([1, 3]);
  runs.get(3).finish();
  await nextFrame();
  expect(log.started).toEqual([1, 3, 5]);
});

test('a job that is no longer wanted is aborted, or never started, or thrown away if it has ended', async () => {
  const { log, runs, jobs, queue } = rig([1, 2, 3, 4, 5]);
  queue.want(jobs);
  runs.get(1).finish();
  await nextFrame();
  queue.want([jobs[2], jobs[4]]);
  expect([2, 3].map((priority) => runs.get(priority).signal.aborted)).toEqual([true, false]);
  for (const run of runs.values()) run.finish();
  await nextFrame();
  queue.install(Infinity, Infinity);
  expect(log).toEqual({ started: [1, 2, 3, 5], installed: [3, 5], failed: [] });
  expect([queue.cancelled, queue.pending]).toEqual([2, 0]);
});

test('a frame installs until its bytes or its time are spent, and always something', async () => {
  const { log, runs, jobs, queue } = rig([4, 3, 2, 1], 4);
  queue.want(jobs);
  for (const run of runs.values()) run.finish();
  await nextFrame();
  queue.install(Infinity, 20);
  expect(log.installed).toEqual([1, 2]);
  queue.install(0, Infinity);
  expect(log.installed).toEqual([1, 2, 3]);
});

test('a failed job is reported once and not tried again', async () => {
  const { log, runs, jobs, queue } = rig([1]);
  queue.want(jobs);
  runs.get(1).reject(new Error('no'));
  await nextFrame();
  queue.want(jobs);
  expect(log).toEqual({ started: [1], installed: [], failed: ['no'] });
  expect([queue.failure.message, queue.pending]).toEqual(['no', 0]);
});
