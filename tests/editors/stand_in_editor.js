// Loads an installed extension as Cocos Creator would, plays some steps, and prints what it logged as JSON.
// Usage: node stand_in_editor.js PROJECT LANGUAGE STEPS
'use strict';

const fs = require('fs');
const path = require('path');

const [project, language, steps] = process.argv.slice(2);
const assets = new Map();
global.Editor = {
  Project: { path: project },
  I18n: { getLanguage: () => language },
  Message: { request: async (_target, _message, uuid) => assets.get(uuid) ?? null },
};
const logged = [];
for (const level of ['log', 'warn', 'error']) console[level] = (text) => logged.push([level, text]);

const home = path.join(project, 'extensions', 'dclint');
const manifest = require(path.join(home, 'package.json'));
const extension = require(path.join(home, manifest.main));

async function broadcast(message, asset) {
  const file = path.join(project, asset);
  const uuid = fs.existsSync(`${file}.meta`) ? JSON.parse(fs.readFileSync(`${file}.meta`)).uuid : 'new';
  assets.set(uuid, { file, uuid, url: `db://${asset}` });
  const payload = message.startsWith('asset-db:') ? [uuid, assets.get(uuid)] : [uuid];
  for (const method of manifest.contributions.messages[message].methods) await extension.methods[method](...payload);
}

const actions = {
  open: (asset) => broadcast('scene:ready', asset),
  save: (asset) => broadcast('asset-db:asset-change', asset),
  add: (asset) => broadcast('asset-db:asset-add', asset),
  copy: (from, to) => fs.copyFileSync(path.join(project, from), path.join(project, to)),
  mark: (text) => logged.push(['mark', text]),
  // Node runs out of work exactly when the extension has no timer and no process left.
  idle: () => new Promise((resolve) => process.once('beforeExit', () => setImmediate(resolve))),
  unload: () => extension.unload(),
};

process.on('exit', () => fs.writeSync(1, JSON.stringify(logged)));
(async () => {
  extension.load();
  for (const [action, ...values] of JSON.parse(steps)) await actions[action](...values);
})();
