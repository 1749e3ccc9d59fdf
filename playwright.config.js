import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "crates/herald/tests/dashboard",
  outputDir: "target/playwright",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Generous, since they are only ever used up by a test that fails.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    actionTimeout: 20_000,
    launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" },
    timezoneId: "UTC",
  },
});
