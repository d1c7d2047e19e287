import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { onTestFinished } from 'vitest';

/** For a test that runs many commands in a row. The limit only catches a hang. */
export const SLOW_MS = 900_000;

export interface OpenReport {
  readonly page: Page;
  /** Errors, dialogs, and requests for anything but the file itself. */
  readonly troubles: string[];
}

/** Opens a file in the system's Chromium, which is closed when the test ends. */
export async function openReport(path: string, hash = '#home'): Promise<OpenReport> {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  page.setDefaultTimeout(120_000);
  const [url, troubles] = [pathToFileURL(path).href, [] as string[]];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => troubles.push(message.text()));
  page.on('dialog', (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on('request', (request) => request.url().startsWith(url) || troubles.push(request.url()));
  await page.goto(url + hash);
  return { page, troubles };
}

/** The lowest ratio of contrast between any text that is shown and what lies behind it. */
export function leastContrast(page: Page): Promise<number> {
  return page.evaluate(() => {
    const pixel = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
    const luminance = (colour: string): number => {
      if (!pixel) return Number.NaN;
      pixel.fillStyle = colour;
      pixel.fillRect(0, 0, 1, 1);
      const [red = 0, green = 0, blue = 0] = [...pixel.getImageData(0, 0, 1, 1).data].map((level) =>
        level <= 10 ? level / 3294 : ((level / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const behind = (element: Element): string => {
      const own = getComputedStyle(element).backgroundColor;
      return own === 'rgba(0, 0, 0, 0)' && element.parentElement ? behind(element.parentElement) : own;
    };
    const ratios = [...document.querySelectorAll('.shown *')]
      .filter((element) => [...element.childNodes].some((node) => node instanceof Text && node.data.trim()))
      .map((element) => luminance(getComputedStyle(element).color) / luminance(behind(element)));
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
  });
}
