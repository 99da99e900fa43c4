import { useEffect, useRef, useState } from 'react';
import { type Progress, WorkerPool, type World } from 'worldloom';
import { messageOf, notify } from '../app/notices.js';
import { download } from './download.js';
import { exportSource, exportWorld } from './export-world.js';
import { type Settings, SOURCE } from './formats.js';
import './export.css';
import type { ExportFormat } from './formats.js';

const MOST_WORKERS = 8;

interface Outcome {
  failure?: string;
  done?: string;
  warnings?: readonly string[];
}

interface Exporting {
  /** Absent unless one is running. */
  progress?: Progress;
  outcome: Outcome;
  start(world: World | undefined, format: ExportFormat, settings: Settings, stem: string): Promise<void>;
  stop(): void;
}

function sizeInWords(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Runs an export and downloads it, for as long as the component lasts. `onDone` follows one that has nothing to report. */
export function useExport(onDone: () => void): Exporting {
  const [progress, setProgress] = useState<Progress>();
  const [outcome, setOutcome] = useState<Outcome>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  const start: Exporting['start'] = async (world, format, settings, stem) => {
    running.current = new AbortController();
    const { signal } = running.current;
    setOutcome({});
    setProgress({ stage: 'prepare', fraction: 0 });
    // Workers of its own, so that the memory of a large export goes when it ends.
    const workers = new WorkerPool({ size: Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) });
    try {
      const file =
        world && format !== SOURCE
          ? await exportWorld(world, format, settings, stem, { workers, signal, onProgress: setProgress })
          : await exportSource(stem);
      if (signal.aborted) return;
      const blob = new Blob([...file.chunks] as BlobPart[]);
      download(file.name, blob);
      const done = `Exported ${file.name} (${sizeInWords(blob.size)}).`;
      if (file.warnings.length > 0)
        return setOutcome({ done, warnings: [...new Set(file.warnings.map(({ message }) => message))] });
      notify(done, 'success');
      onDone();
    } catch (error) {
      if (!signal.aborted) setOutcome({ failure: messageOf(error) });
    } finally {
      setProgress(undefined);
      await workers.close();
    }
  };

  return { progress, outcome, start, stop: () => running.current?.abort() };
}
