// Building blocks. Text only ever enters the page as text nodes.
'use strict';

const $ = (selector) => document.querySelector(selector);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function span(className, ...children) {
  return element('span', className, ...children);
}

// A button in a group that `fill` sets up.
function choice(className, onChoose, ...children) {
  const button = element('button', className, ...children);
  button.tabIndex = -1;
  button.onclick = () => onChoose(button);
  return button;
}

// A group is one stop for the Tab key, however long it is; the arrow keys step through it and choose.
function fill(group, buttons) {
  const fragment = document.createDocumentFragment();
  for (const button of buttons) {
    button.tabIndex = -1;
    fragment.append(button);
  }
  group.replaceChildren(fragment);
  group.scrollTop = 0;
  let stop = buttons[0];
  if (stop) stop.tabIndex = 0;
  group.onclick = ({ target }) => {
    const button = target.closest('button');
    if (!button) return;
    stop.tabIndex = -1;
    stop = button;
    stop.tabIndex = 0;
  };
  group.onkeydown = (event) => {
    const at = buttons.indexOf(event.target);
    const steps = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1 };
    const next = buttons[{ ...steps, Home: 0, End: buttons.length - 1 }[event.key]];
    if (!next || event.altKey) return;
    event.preventDefault();
    next.focus();
    if (next !== event.target) next.click();
  };
}

// Scrolls the target's own panel, and never the page, to show it and what comes just before it.
function reveal(target) {
  const panel = target.closest('.scroll');
  if (!panel) return;
  const [inner, outer] = [target.getBoundingClientRect(), panel.getBoundingClientRect()];
  const margin = Math.max(0, Math.min(inner.height, outer.height - inner.height));
  if (inner.top < outer.top || inner.bottom > outer.bottom) panel.scrollTop += inner.top - outer.top - margin;
  if (inner.left < outer.left || inner.right > outer.right) panel.scrollLeft += inner.left - outer.left;
}

function fillList(list, lines) {
  list.replaceChildren(...lines.map((line) => element('li', '', line)));
}

// Steps of the golden angle keep neighbouring batches far apart in hue.
function tinted(target, batch) {
  target.style.setProperty('--hue', (230 + batch.index * 137.508) % 360);
  return target;
}

function lastName(path) {
  return path.slice(path.lastIndexOf('/') + 1);
}
