// The rules in which changes to a banner's buttons are kept.

import { setAt } from "./draft.js";

/** @import { Draft } from "./draft.js" */

/**
 * Positions depend on one another, so all are written anew: as few as turn `natural` into `wanted`.
 * @type {(draft: Draft, natural: string[], wanted: string[]) => void}
 */
export function reorder(draft, natural, wanted) {
  const rules = draft.actionRules ?? [];
  for (const rule of rules) delete rule.position;
  const order = [...natural];
  for (const [position, id] of wanted.entries()) {
    if (order[position] === id) continue;
    order.splice(position, 0, ...order.splice(order.indexOf(id), 1));
    rules.push({ match: id, position });
  }
  draft.actionRules = rules;
  dropIdleRules(draft);
}

/**
 * The index of the rule that changes how an action looks. It is made if there is none.
 * @type {(draft: Draft, match: string) => number}
 */
export function ruleFor(draft, match) {
  const rules = (draft.actionRules ??= []);
  const index = rules.findLastIndex((rule) => rule.match === match && !rule.hide && !rule.add);
  return index < 0 ? rules.push({ match }) - 1 : index;
}

/**
 * Removes the rules that select an action and do nothing to it.
 * @type {(draft: Draft) => void}
 */
export function dropIdleRules(draft) {
  const rules = draft.actionRules?.filter((rule) => Object.keys(rule).join() !== "match");
  setAt(draft, ["actionRules"], rules?.length ? rules : null);
}
