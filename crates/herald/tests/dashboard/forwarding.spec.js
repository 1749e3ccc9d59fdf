// Settings > Forwarding.

import { expect, expectAccessible, test } from "./support/index.js";

const rules = async (herald) => (await herald.api("GET /v1/forwarding")).rules;

test("a rule is added, refused at its field, and deleted", async ({ page, herald, open }) => {
  await open("/settings?tab=forwarding");
  await expect(page.getByText("Nothing leaves this computer.")).toBeVisible();
  const form = page.locator("#new-rule");
  await form.getByLabel("When").selectOption("It goes unanswered");
  await form.getByLabel("Only from").fill("ci, agent.*");
  await form.getByLabel("After").fill("9999999");
  await form.getByRole("button", { name: "Add rule" }).click();
  await expect(form.getByLabel("After")).toHaveAttribute("aria-invalid", "true");
  await form.getByLabel("After").fill("300");
  await form.getByRole("button", { name: "Add rule" }).click();

  const rule = page.getByRole("group", {
    name: "Questions from ci, agent.* go to your phone once unanswered for 5 minutes",
  });
  await expect(rule).toContainText("No phone is paired.");
  expect(await rules(herald)).toEqual([
    {
      what: "questions",
      when: "unanswered",
      to: "phone",
      afterSeconds: 300,
      apps: ["ci", "agent.*"],
    },
  ]);
  await form.getByRole("button", { name: "Add rule" }).click();
  await expect(page.getByRole("group", { name: /while you are away/ })).toBeVisible();
  await herald.ask({ title: "<b>Deploy?</b>" });
  await expect(page.getByText("<b>Deploy?</b>")).toBeVisible();
  await expectAccessible(page);

  await rule.getByRole("button", { name: "Delete rule" }).click();
  await expect(rule).toBeHidden();
  expect(await rules(herald)).toEqual([{ what: "questions", when: "away", to: "phone" }]);
});

test("a program's rule is denied, and then allowed", async ({ page, herald, open }) => {
  const proposed = [{ what: "all", when: "always", to: "phone" }];
  await open("/settings?tab=forwarding");
  const proposal = page.getByRole("heading", { name: "Proposed by a program" });
  for (const [button, outcome] of [
    ["Deny", []],
    ["Allow", proposed],
  ]) {
    await herald.api("PUT /v1/forwarding", { rules: proposed });
    await expect(proposal).toBeVisible();
    await page.getByRole("button", { name: button }).click();
    await expect(proposal).toBeHidden();
    expect(await rules(herald)).toEqual(outcome);
  }
  await expect
    .poll(async () => (await herald.api("GET /v1/questions?state=pending")).count)
    .toBe(0);
});
