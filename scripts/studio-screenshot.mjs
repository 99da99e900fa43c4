// Takes docs/gallery/studio.jpg: the studio in Chromium, with the castle open and its curtain wall selected.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { ROOT } from './run.mjs';

const folder = mkdtempSync(join(tmpdir(), 'worldloom-screenshot-'));
copyFileSync(join(ROOT, 'examples/castle.yaml'), join(folder, 'castle.yaml'));
const command = [join(ROOT, 'dist/cli/main.js'), 'studio', 'castle.yaml', '--port', '0', '--no-open'];
const server = spawn(process.execPath, command, { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
process.on('exit', () => {
  server.kill();
  rmSync(folder, { recursive: true });
});
const [address] = /http:\S+\//.exec(String(await once(server.stdout, 'data'))) ?? [''];

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: process.env.VK_ICD_FILENAMES ? ['--use-angle=vulkan', '--ignore-gpu-blocklist'] : ['--use-angle=swiftshader'],
});
const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, reducedMotion: 'reduce' });
// A software driver takes minutes.
page.setDefaultTimeout(0);
/** @returns {Promise<void>} */
const settled = async () => {
  await page.waitForTimeout(3000);
  await page.locator('.viewport[data-stage=ready]').waitFor();
};
// What a machine with a graphics card gets unasked.
await page.addInitScript(() => localStorage.setItem('worldloom.view', '{"state":{"quality":"good"},"version":0}'));
await page.goto(address);
await settled();
await page.getByText('curtain', { exact: true }).first().click();
await page.keyboard.press('g');
await page.keyboard.press('f');
await settled();
await page.screenshot({ path: join(ROOT, 'docs/gallery/studio.jpg'), quality: 88 });
await browser.close();
process.exit();
