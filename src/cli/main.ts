#!/usr/bin/env node
import modules from 'node:module';
import { runProgram } from './program.js';

// From version 22.8, Node can keep compiled code between runs. Workers find it through the variable.
const cache = (modules as { enableCompileCache?(): { directory?: string } }).enableCompileCache?.();
if (cache?.directory) process.env.NODE_COMPILE_CACHE ??= cache.directory;

// A reader such as `head` may leave before all is printed.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});
process.exitCode = await runProgram(process.argv.slice(2));
