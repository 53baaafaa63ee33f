"use strict";
// What the other scripts share. report/html.cpp joins them into one, in the order in which they need each other.

/**
 * @typedef {Record<string, string>} Cells A row of adjustments.csv, by heading.
 * @typedef {{cells: Cells, students: string[], problem: string}} AppliedRow
 * @typedef {{id: string, isManual: boolean, points: number}} Problem
 * @typedef {object} Student
 * @property {string} id
 * @property {string} label The name and the id.
 * @property {string} names
 * @property {number[]} tags
 * @property {string} status
 * @property {(number | null)[]} scores For each problem, before any adjustment.
 * @property {number} lateShare
 * @property {boolean} isAbsent
 * @property {boolean} isInDoubt Whether the total is held, whatever the scores.
 */

/**
 * @typedef {object} PageData
 * @property {string} title
 * @property {Problem[]} problems
 * @property {Student[]} students In the order in which the table has them at first.
 * @property {{problem: string, students: string[]}[]} groups
 * @property {string[]} tags
 * @property {AppliedRow[] | null} adjustments Null on a page that cannot be edited.
 */

/**
 * An element that must be there.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 * @returns {T}
 */
function one(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Calls `action` for each click on what fits the selector, whenever that was added to the page.
 * @param {string} selector
 * @param {(element: HTMLElement) => void} action
 */
function onClick(selector, action) {
  document.addEventListener("click", (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) action(element);
  });
}

/** @type {PageData} */
const data = JSON.parse(one("#data", HTMLScriptElement).text);
