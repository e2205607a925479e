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
  lang: language,
  assetdb: { uuidToFspath: (uuid) => assets.get(uuid)?.file ?? null },
  Message: { request: async (_target, _message, uuid) => assets.get(uuid) ?? null },
};
const logged = [];
const isVersion2 = fs.existsSync(path.join(project, 'project.json'));
const logger = isVersion2 ? Editor : console;
for (const level of ['log', 'warn', 'error']) logger[level] = (text) => logged.push([level, text]);

const home = path.join(project, isVersion2 ? 'packages' : 'extensions', 'dclint');
const manifest = require(path.join(home, 'package.json'));
const extension = require(path.join(home, manifest.main));

async function broadcast(message, asset) {
  const file = path.join(project, asset);
  const uuid = fs.existsSync(`${file}.meta`) ? JSON.parse(fs.readFileSync(`${file}.meta`)).uuid : 'new';
  assets.set(uuid, { file, uuid, url: `db://${asset}` });
  if (isVersion2) return broadcastInVersion2(message, uuid);
  const payload = message.startsWith('asset-db:') ? [uuid, assets.get(uuid)] : [uuid];
  for (const method of manifest.contributions.messages[message].methods) await extension.methods[method](...payload);
}

function broadcastInVersion2(message, uuid) {
  Editor.currentSceneUuid = uuid;
  if (message === 'asset-db:asset-add') extension.messages['asset-db:assets-created']({}, [{ uuid }]);
  else if (message === 'asset-db:asset-change') extension.messages['asset-db:asset-changed']({}, { uuid });
  else extension.messages[message]({});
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
