// The shapes of what the relay sends.

/**
 * @typedef {object} State
 * @property {string} revision
 * @property {{id: string, name: string, isConfirmed: boolean, hasPush: boolean}} phone
 * @property {Desktop} [desktop] Absent, like all that follows, until the phone is confirmed.
 * @property {string} [pushKey]
 * @property {Entry[]} [waiting]
 * @property {Entry[]} [recent]
 */

/** @typedef {{name: string, online: boolean, offlineSince?: string}} Desktop */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} [content] A `Content` as JSON. A state leaves out a large one.
 * @property {Settled} [settled]
 * @property {Fate} [answer] This phone's own.
 */

/** @typedef {Entry & {content: string}} Item */

/** @typedef {{how: string, at: string, answer?: {choices: string[], via: string}}} Settled */

/** @typedef {{given: string, at: string, outcome?: string, reason?: string}} Fate */

/** @typedef {{choices: string[], text?: string}} Given */

/**
 * @typedef {object} Content
 * @property {string} sender
 * @property {string} [project]
 * @property {string} title
 * @property {string} [subtitle]
 * @property {string} [body]
 * @property {string} [link]
 * @property {string} at
 * @property {string} [expiresAt]
 * @property {boolean} isWaiting
 * @property {Question | Permission} [asks]
 */

/**
 * @typedef {object} Question
 * @property {"question"} kind
 * @property {string[]} choices
 * @property {boolean} multiple
 * @property {boolean} allowText
 */

/**
 * @typedef {object} Permission
 * @property {"permission"} kind
 * @property {{caption?: string | null, text: string}[]} subjects
 * @property {string[]} notes
 * @property {boolean} canAllow
 */

export {};
