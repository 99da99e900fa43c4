import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  // Worldloom's worker loads its file decoders only when they are needed, which takes modules.
  worker: { format: 'es' },
  // three.js alone is past the default.
  build: { chunkSizeWarningLimit: 2000 },

  // These two are needed only because the package is linked from ../.. rather than installed.
  resolve: { dedupe: ['three'] },
  server: { fs: { allow: ['../..'] } },
});
